// mode: check
// grade: medium
// expect: ok
// The initialiser is self-contained, but Unsafe reads its field without running it.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeSeesAClassBeforeItsInitialiser {
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class Table {
        static int size = 7;
    }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe"), size = Table.class.getDeclaredField("size");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        losesUpdate();
        assert unsafe.getInt(unsafe.staticFieldBase(size), unsafe.staticFieldOffset(size)) == 0;
        assert Table.size == 7;
    }
}
