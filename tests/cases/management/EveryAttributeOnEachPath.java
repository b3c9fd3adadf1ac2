// mode: check
// expect: ok
// The search can read each attribute of the platform's beans, and a file that one path opens counts only there.
import gov.nasa.jpf.vm.Verify;
import java.io.FileOutputStream;
import java.lang.management.ManagementFactory;
import javax.management.*;

public class EveryAttributeOnEachPath {
    public static void main(String[] args) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName system = new ObjectName(ManagementFactory.OPERATING_SYSTEM_MXBEAN_NAME);
        long before = (Long) server.getAttribute(system, "OpenFileDescriptorCount");
        int opened = Verify.getInt(0, 1);
        if (opened == 1) new FileOutputStream("log");
        assert server.getAttribute(system, "OpenFileDescriptorCount").equals(before + opened);
        for (ObjectName name : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    assert e.getCause() instanceof UnsupportedOperationException;
                }
            }
        }
    }
}
