// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The publisher catches the error itself, and completes the future with it.
import java.util.concurrent.*;

public class UnreadSubscriber {
    public static void fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>(Runnable::run, 4);
        publisher.consume(item -> fail());
        publisher.submit(1);
        publisher.close();
    }
}
