// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// Reflection wraps the error.
import java.util.concurrent.*;

public class UnreadReflectedCall {
    public static void fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        new FutureTask<>(() -> UnreadReflectedCall.class.getMethod("fail").invoke(null)).run();
    }
}
