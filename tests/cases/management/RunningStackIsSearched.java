// mode: check
// expect: incomplete examines a running thread's stack
// The text of a stack tells as much as its elements.
import java.util.Arrays;

public class RunningStackIsSearched {
    static int count;

    static void work() { count++; }

    public static void main(String[] args) {
        Thread other = new Thread(RunningStackIsSearched::work);
        other.start();
        assert !Arrays.toString(other.getStackTrace()).contains(".work(");
    }
}
