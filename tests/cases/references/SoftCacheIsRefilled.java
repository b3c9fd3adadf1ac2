// mode: check
// expect: ok
// A loop that refills its cache has few states.
import java.lang.ref.SoftReference;

public class SoftCacheIsRefilled {
    static volatile SoftReference<int[]> cache = new SoftReference<>(null);

    static void use() {
        for (int i = 0; i < 5; i++) {
            int[] value = cache.get();
            if (value == null) cache = new SoftReference<>(value = new int[] {7});
            assert value[0] == 7;
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(SoftCacheIsRefilled::use);
        other.start();
        use();
    }
}
