// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// After a failure the loop reads another field of the same object.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class RetryReadsAnotherField {
    volatile int value, fallback = -1;

    void increment(VarHandle handle) {
        int seen = value;
        while (seen >= 0 && !handle.compareAndSet(this, seen, seen + 1)) seen = fallback;
        assert seen >= 0;
    }

    public static void main(String[] args) throws Exception {
        VarHandle handle = MethodHandles.lookup().findVarHandle(RetryReadsAnotherField.class, "value", int.class);
        RetryReadsAnotherField box = new RetryReadsAnotherField();
        both(() -> box.increment(handle), () -> box.value = 5);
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
