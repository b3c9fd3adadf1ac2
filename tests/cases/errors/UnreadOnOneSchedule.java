// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The future is read only if it is done in time.
import java.util.concurrent.*;

public class UnreadOnOneSchedule {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        FutureTask<Integer> task = new FutureTask<>(UnreadOnOneSchedule::fail);
        new Thread(task).start();
        try {
            if (task.isDone()) task.get();
        } catch (ExecutionException expected) {
            return;
        }
    }
}
