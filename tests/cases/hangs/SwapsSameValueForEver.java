// mode: check
// expect: hang
// A write that changes nothing is no work.
import java.util.concurrent.atomic.*;

public class SwapsSameValueForEver {
    public static void main(String[] args) throws Exception {
        AtomicBoolean locked = new AtomicBoolean(true);
        new Thread(() -> locked.get()).start();
        while (locked.getAndSet(true)) {
            Thread.yield();
        }
    }
}
