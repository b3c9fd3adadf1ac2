// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Two threads come to the same place with the same values, but only the first has written the data.
import java.util.concurrent.atomic.AtomicBoolean;

public class OnlyOneTwinKnows {
    static int data;
    static final AtomicBoolean claimed = new AtomicBoolean(), written = new AtomicBoolean();
    static final AtomicBoolean open = new AtomicBoolean(), passed = new AtomicBoolean();

    static void work() {
        if (claimed.compareAndSet(false, true)) {
            data = 42;
            written.setOpaque(true);
        }
        while (!open.getOpaque()) continue;
        assert !passed.weakCompareAndSetPlain(false, true) || data == 42;
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 2; i++) new Thread(OnlyOneTwinKnows::work).start();
        while (!written.getOpaque()) continue;
        open.setOpaque(true);
    }
}
