import java.util.ArrayList;
import java.util.List;

/** Its failure spells out identity hashes, which depend on when the release that ran it found objects to be dead. */
public class StoredHashes {
    static volatile Object shared;
    static int digest;

    static Object hashed() {
        Object fresh = new Object();
        digest = digest * 31 + fresh.hashCode();
        return fresh;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> {
            for (int round = 0; round < 9; round++) {
                hashed();
                hashed();
                List<Object> batch = new ArrayList<>(round % 3 == 1 ? 10 : 5000);
                batch.add(hashed());
                shared = batch;
                shared = null;
            }
        });
        other.start();
        boolean sawBatch = shared != null;
        other.join();
        assert !sawBatch : digest;
    }
}
