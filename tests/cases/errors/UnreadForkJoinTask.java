// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// A quiet join does not look at the outcome.
import java.util.concurrent.*;

public class UnreadForkJoinTask {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        ForkJoinTask.adapt(UnreadForkJoinTask::fail).fork().quietlyJoin();
    }
}
