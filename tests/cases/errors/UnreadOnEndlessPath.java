// mode: check
// expect: incomplete never reads its future
// The program reads one failure, and then works for ever beside another.
import java.util.concurrent.*;

public class UnreadOnEndlessPath {
    static volatile int count;

    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        FutureTask<Integer> read = new FutureTask<>(UnreadOnEndlessPath::fail);
        new Thread(() -> count++).start();
        read.run();
        try {
            read.get();
        } catch (ExecutionException expected) {
            new FutureTask<>(UnreadOnEndlessPath::fail).run();
        }
        while (true) {
            count = (count + 1) % 3;
        }
    }
}
