// mode: explore
// expect: incomplete examines a running thread's stack
// explore watches the text too.
import java.util.Arrays;

public class RunningStackIsExplored {
    static void work() {}

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(RunningStackIsExplored::work);
        other.start();
        assert !Arrays.toString(other.getStackTrace()).contains(".work(");
    }
}
