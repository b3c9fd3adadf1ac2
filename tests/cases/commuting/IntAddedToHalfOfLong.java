// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// An addition to half of a long loses the carry that an addition to all of it keeps.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class IntAddedToHalfOfLong {
    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long[] cell = {0xffffffffL};
        long offset = Unsafe.ARRAY_LONG_BASE_OFFSET;
        both(() -> unsafe.getAndAddInt(cell, offset, 1), () -> unsafe.getAndAddLong(cell, offset, 1));
        assert cell[0] == 1;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
