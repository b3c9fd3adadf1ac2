// mode: check
// expect: ok
// No figure remembers another path, and processor time follows the clock.
import java.lang.management.*;
import gov.nasa.jpf.vm.Verify;
import java.util.ArrayList;
import java.util.List;

public class FiguresFollowThePath {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static class Late {
        static final Object MADE = List.of(new Object());
    }

    static List<Object> figures() {
        List<Object> figures = new ArrayList<>();
        figures.add(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        figures.add(ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed());
        figures.add(ManagementFactory.getMemoryPoolMXBeans().get(0).getPeakUsage().getUsed());
        figures.add(ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        figures.add(ManagementFactory.getMemoryMXBean().isVerbose());
        figures.add(collections());
        return figures;
    }

    static long collections() { return ManagementFactory.getGarbageCollectorMXBeans().get(0).getCollectionCount(); }

    public static void main(String[] args) throws Exception {
        List<Object> before = figures();
        int rounds = Verify.getInt(1, 3);
        assert figures().equals(before) && Late.MADE != null;
        ManagementFactory.getMemoryMXBean().setVerbose(true);
        for (int i = 0; i < rounds; i++) System.gc();
        assert collections() == rounds;
        long used = THREADS.getCurrentThreadCpuTime();
        Thread.sleep(1000);
        long more = THREADS.getCurrentThreadCpuTime() - used;
        assert more > 0 && more < 100_000_000;
    }
}
