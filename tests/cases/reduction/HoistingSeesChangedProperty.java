// mode: check
// grade: basic
// expect: ok
// ForkJoinPool reads the property when it is initialised, so that must not be moved to before the program sets it.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.ForkJoinPool;

public class HoistingSeesChangedProperty {
    public static void main(String[] args) {
        int wanted = Verify.getInt(3, 4);
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", Integer.toString(wanted));
        assert ForkJoinPool.getCommonPoolParallelism() == wanted;
        for (int i = 0; i < 100; i++) Verify.getBoolean();
    }
}
