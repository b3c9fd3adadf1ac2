// mode: check
// grade: basic
// expect: ok
// ForkJoinPool is hoisted before any path has set the property.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.ForkJoinPool;

public class NewFactVoidsHoisting {
    public static void main(String[] args) {
        if (Verify.getBoolean()) {
            System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "77");
            assert ForkJoinPool.getCommonPoolParallelism() == 77;
        } else {
            ForkJoinPool.getCommonPoolParallelism();
            for (int i = 0; i < 300; i++) Verify.getBoolean();
        }
    }
}
