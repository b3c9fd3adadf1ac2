// mode: check
// expect: incomplete neither reads its future nor ends
// options: --allow hang
// The program never comes to the end at which the failure would be reported.
import java.util.concurrent.*;

public class UnreadInEndlessProgram {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        new FutureTask<>(UnreadInEndlessProgram::fail).run();
        while (true) Thread.yield();
    }
}
