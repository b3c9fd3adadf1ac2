// mode: check
// expect: incomplete a racy variable takes one value
// Nor must those of two variables, each of which tells of the other.
import java.util.concurrent.atomic.AtomicBoolean;

public class TwoFlagsForEver {
    static final AtomicBoolean left = new AtomicBoolean(), right = new AtomicBoolean();
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        Thread beater = new Thread(() -> { while (!done) { left.lazySet(true); right.lazySet(true); } });
        beater.start();
        System.out.print(left.get() == right.get());
        done = true;
    }
}
