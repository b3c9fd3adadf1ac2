// mode: run
// Each attribute of the platform's beans can be read through the server, or says that it is not supported.
import java.lang.management.*;
import java.util.*;
import javax.management.*;

public class EveryAttribute {
    public static void main(String[] args) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        Set<String> types = new TreeSet<>();
        for (ObjectName name : server.queryNames(null, null)) {
            if (name.getDomain().startsWith("java")) types.add(name.getKeyProperty("type"));
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    if (!(e.getCause() instanceof UnsupportedOperationException)) throw e;
                }
            }
        }
        types.remove("MemoryManager");
        System.out.println(types);

        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println(heap.getUsed() > 0 && heap.getMax() == Runtime.getRuntime().maxMemory());
        long collections = collections();
        System.gc();
        System.out.println(collections() > collections);
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments().stream().allMatch(flag -> flag.startsWith("-")));
        ManagementFactory.getClassLoadingMXBean().setVerbose(false);
        System.out.println(server.getAttribute(new ObjectName("java.lang:type=ClassLoading"), "Verbose"));
        ThreadMXBean proxy = ManagementFactory.newPlatformMXBeanProxy(server, ManagementFactory.THREAD_MXBEAN_NAME, ThreadMXBean.class);
        System.out.println(proxy.getThreadInfo(Thread.currentThread().getId(), 3).getThreadState());
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }
}
