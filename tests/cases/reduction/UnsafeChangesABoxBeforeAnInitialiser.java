// mode: check
// expect: exception java.lang.AssertionError
// Had the initialiser run early, it would have read the old value.
import java.lang.reflect.Field;

public class UnsafeChangesABoxBeforeAnInitialiser {
    static volatile boolean isLate;

    static class Table {
        static final int VALUE = Integer.valueOf(99).intValue();
    }

    public static void main(String[] args) throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        long offset = unsafe.objectFieldOffset(Integer.class.getDeclaredField("value"));
        Thread other = new Thread(() -> isLate = true);
        other.start();
        if (isLate) unsafe.putInt(Integer.valueOf(99), offset, 98);
        assert Table.VALUE == 99;
    }
}
