// mode: infer
// method: clamp
// cases: 2
// pure: clamp
import java.lang.management.ManagementFactory;

public class ContractBesideBeans {
    static int clamp(int level) { return level < 0 ? 0 : level; }

    public static void main(String[] args) {
        clamp(ManagementFactory.getPlatformMBeanServer().getMBeanCount());
        clamp(-ManagementFactory.getThreadMXBean().dumpAllThreads(true, true).length);
    }
}
