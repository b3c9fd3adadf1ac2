// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The round reads one field and sets another of the same object, so what it has read may be stale.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class LoopReadsAnotherField {
    volatile int source = 1, copy;
    int early;

    void copy(VarHandle handle) {
        int seen;
        do {
            seen = source;
        } while (!handle.compareAndSet(this, 0, seen));
    }

    public static void main(String[] args) throws Exception {
        VarHandle handle = MethodHandles.lookup().findVarHandle(LoopReadsAnotherField.class, "copy", int.class);
        LoopReadsAnotherField box = new LoopReadsAnotherField();
        both(() -> box.copy(handle), () -> {
            box.source = 2;
            box.early = box.copy;
        });
        assert box.early != 0 || box.copy == 2;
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
