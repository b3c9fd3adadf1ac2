// mode: check
// grade: basic
// options: --memory-limit 256M
// expect: exception java.lang.AssertionError
// An object that is born between two collections of the first step still has its conflicts learned, and replayed.
public class GarbageBeforeTheRootKeepsRace {
    int value;
    static volatile GarbageBeforeTheRootKeepsRace box;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> {
            GarbageBeforeTheRootKeepsRace seen = box;
            assert seen == null || seen.value != 1;
        });
        other.start();
        long sum = 0;
        for (int i = 0; i < 400; i++) sum += new byte[100_000].length;
        GarbageBeforeTheRootKeepsRace own = box = new GarbageBeforeTheRootKeepsRace();
        own.value = 1;
        for (int i = 0; i < 400; i++) sum += new byte[100_000].length;
        own.value = (int) sum;
    }
}
