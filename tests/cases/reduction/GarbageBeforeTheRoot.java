// mode: check
// grade: basic
// options: --memory-limit 128M
// expect: ok
// The step that starts a thread then makes more garbage than the heap holds.
public class GarbageBeforeTheRoot {
    static volatile boolean done;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> done = true);
        other.start();
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum += new byte[100_000].length;
        other.join();
        assert done && sum == 300_000_000;
    }
}
