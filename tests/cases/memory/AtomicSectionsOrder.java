// mode: check
// expect: ok
// Verify's atomic sections order like one lock.
import gov.nasa.jpf.vm.Verify;

public class AtomicSectionsOrder {
    static int data;
    static boolean ready;
    static int noise;

    static void atomically(Runnable body) {
        noise++;
        Verify.beginAtomic();
        body.run();
        Verify.endAtomic();
    }

    public static void main(String[] args) throws Exception {
        both(() -> atomically(() -> { data = 42; ready = true; }), () -> atomically(() -> { assert !ready || data == 42; }));
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
