// mode: explore
// input: file 2
// expect: exception java.lang.IllegalStateException
// An input keeps its meaning on its way through the platform's server, and past a thread dump.
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import javax.management.*;

public class InputReachesABean {
    public interface GaugeMBean { int getLevel(); }

    public record Gauge(int getLevel) implements GaugeMBean {}

    public static void main(String[] args) throws Exception {
        byte[] input = Files.readAllBytes(Path.of(args[0]));
        if (input.length < 2) return;
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = new ObjectName("shop:type=Gauge");
        server.registerMBean(new Gauge(input[0] * 1000 + input[1]), name);
        int threads = ManagementFactory.getThreadMXBean().dumpAllThreads(true, true).length;
        if (threads > 0 && (Integer) server.getAttribute(name, "Level") == 77_042) throw new IllegalStateException();
    }
}
