// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The task that reads the failure dies of it, unread.
import java.util.concurrent.*;

public class UnreadBehindAnotherTask {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        FutureTask<Integer> inner = new FutureTask<>(UnreadBehindAnotherTask::fail);
        inner.run();
        new FutureTask<>(inner::get).run();
        System.exit(0);
    }
}
