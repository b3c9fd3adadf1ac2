// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Atomic additions of doubles round, so their order shows in the sum.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class AtomicDoublesRound {
    volatile double sum = 1e16;

    public static void main(String[] args) throws Exception {
        VarHandle handle = MethodHandles.lookup().findVarHandle(AtomicDoublesRound.class, "sum", double.class);
        AtomicDoublesRound box = new AtomicDoublesRound();
        both(() -> { handle.getAndAdd(box, 1.0); }, () -> { handle.getAndAdd(box, -1e16); });
        assert box.sum == 0;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
