// mode: check
// expect: ok
// A server that the search started early must not show.
import java.lang.management.ManagementFactory;
import javax.management.MBeanServerFactory;

public class NoServerUntilAsked {
    static int shared;

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> shared++);
        other.start();
        shared++;
        other.join();
        assert MBeanServerFactory.findMBeanServer(null).isEmpty();
        assert ManagementFactory.getPlatformMBeanServer() == MBeanServerFactory.findMBeanServer(null).get(0);
    }
}
