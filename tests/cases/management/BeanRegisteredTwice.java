// mode: check
// expect: exception java.lang.IllegalStateException
// Two threads each register a bean unless its name is taken.
import java.lang.management.ManagementFactory;
import javax.management.*;

public class BeanRegisteredTwice {
    public interface GaugeMXBean { int getLevel(); }

    static void register() {
        try {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            ObjectName id = new ObjectName("shop:type=Gauge");
            if (!server.isRegistered(id)) server.registerMBean((GaugeMXBean) () -> 1, id);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) {
        new Thread(BeanRegisteredTwice::register).start();
        register();
    }
}
