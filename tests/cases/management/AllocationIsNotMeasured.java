// mode: check
// expect: incomplete measuring how much threads allocate
// HotSpot always answers, so an exception here would be a false alarm.
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

public class AllocationIsNotMeasured {
    public static void main(String[] args) {
        assert ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes() >= 0;
    }
}
