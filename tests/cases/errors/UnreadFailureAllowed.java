// mode: check
// expect: ok
// options: --allow java.lang.AssertionError
// --allow covers tasks too.
import java.util.concurrent.*;

public class UnreadFailureAllowed {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        new FutureTask<>(UnreadFailureAllowed::fail).run();
    }
}
