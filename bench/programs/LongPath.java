// Argument: steps. The search is one path of that length, with one move at each step, and each step leaves garbage.
import java.util.concurrent.CountDownLatch;

public class LongPath {
    static volatile int[] last;

    public static void main(String[] args) throws InterruptedException {
        int steps = Integer.parseInt(args[0]);
        CountDownLatch started = new CountDownLatch(1), written = new CountDownLatch(1);
        Thread reader = new Thread(() -> {
            started.countDown();
            try {
                written.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            assert last[0] == steps;
        });
        reader.start();
        started.await();
        for (int i = 1; i <= steps; i++) last = new int[] {i};
        written.countDown();
        reader.join();
    }
}
