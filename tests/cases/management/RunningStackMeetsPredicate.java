// mode: check
// expect: incomplete examines a running thread's stack
// The JDK does the search, for the program.
import java.util.Arrays;
import java.util.regex.Pattern;

public class RunningStackMeetsPredicate {
    static void work() {}

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(RunningStackMeetsPredicate::work);
        other.start();
        assert Arrays.stream(other.getStackTrace()).map(Object::toString).noneMatch(Pattern.compile("work").asPredicate());
    }
}
