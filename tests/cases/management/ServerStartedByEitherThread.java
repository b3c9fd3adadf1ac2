// mode: check
// expect: ok
// The platform's server is first needed after threads have started, and each thread registers a bean of its own.
import java.lang.management.ManagementFactory;
import javax.management.*;

public class ServerStartedByEitherThread {
    public interface GaugeMXBean { int getLevel(); }

    static void use(String name, int level) {
        try {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            ObjectName id = new ObjectName("shop:name=" + name);
            server.registerMBean((GaugeMXBean) () -> level, id);
            assert server.getAttribute(id, "Level").equals(level);
            server.unregisterMBean(id);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> use("other", 1));
        other.start();
        use("main", 2);
        other.join();
    }
}
