// mode: check
// expect: ok
// Nor must equal ones.
import java.util.concurrent.atomic.AtomicBoolean;

public class SameValueForEver {
    static final AtomicBoolean alive = new AtomicBoolean();
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        Thread beater = new Thread(() -> { while (!done) alive.lazySet(true); });
        beater.start();
        System.out.print(alive.get());
        done = true;
    }
}
