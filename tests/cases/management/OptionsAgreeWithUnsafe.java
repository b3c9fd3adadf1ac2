// mode: run
// Libraries work out the sizes of objects from HotSpot's flags, or from Unsafe.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class OptionsAgreeWithUnsafe {
    static final HotSpotDiagnosticMXBean BEAN = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

    int first;

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }

    static String value(String name) { return BEAN.getVMOption(name).getValue(); }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long header = unsafe.objectFieldOffset(OptionsAgreeWithUnsafe.class.getDeclaredField("first"));
        System.out.println(Boolean.parseBoolean(value("UseCompressedOops")) == (unsafe.arrayIndexScale(Object[].class) == 4));
        System.out.println(Boolean.parseBoolean(value("UseCompressedClassPointers")) == (header < 16));
        System.out.println(Long.parseLong(value("MaxHeapSize")) >= Runtime.getRuntime().maxMemory());
        System.out.println(BEAN.getVMOption("ObjectAlignmentInBytes") + " " + value("MaxDirectMemorySize"));
        attempt(() -> value("NoSuchFlag"));
        attempt(() -> BEAN.setVMOption("UseCompressedOops", "false"));
        attempt(() -> BEAN.setVMOption("PrintConcurrentLocks", "maybe"));
        BEAN.setVMOption("PrintConcurrentLocks", "true");
        BEAN.setVMOption("HeapDumpPath", "dumps");
        System.out.println(BEAN.getVMOption("PrintConcurrentLocks") + " " + value("HeapDumpPath"));
        System.out.println(BEAN.getDiagnosticOptions().stream().anyMatch(option -> option.getName().equals("HeapDumpPath")));
    }
}
