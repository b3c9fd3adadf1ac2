// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The properties change through a reference from before the origin.
import gov.nasa.jpf.vm.Verify;
import java.util.Properties;
import java.util.concurrent.ForkJoinPool;

public class HoistingSeesPropertiesFetchedEarly {
    public static void main(String[] args) {
        Properties properties = System.getProperties();
        if (Verify.getBoolean()) {
            properties.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "77");
            assert ForkJoinPool.getCommonPoolParallelism() != 77;
        } else {
            ForkJoinPool.getCommonPoolParallelism();
            for (int i = 0; i < 300; i++) Verify.getBoolean();
        }
    }
}
