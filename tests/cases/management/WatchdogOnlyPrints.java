// mode: check
// expect: ok
// prints: stacks of running threads are only printed
// A dump that is only printed leaves the program provable.
import java.lang.management.*;
import java.util.Arrays;
import java.util.concurrent.*;

public class WatchdogOnlyPrints {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static void watch() {
        assert THREADS.findDeadlockedThreads() == null;
        for (ThreadInfo info : THREADS.dumpAllThreads(true, true)) System.err.print(info);
        Thread.getAllStackTraces().forEach((thread, stack) -> System.err.println(thread.getName() + Arrays.toString(stack)));
    }

    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        new Thread(() -> queue.add(1)).start();
        new Thread(WatchdogOnlyPrints::watch).start();
        assert queue.take() == 1;
    }
}
