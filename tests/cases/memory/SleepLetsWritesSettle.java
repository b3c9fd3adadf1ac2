// mode: check
// expect: ok
// options: --timeouts last
// No write stays unseen for as long as a sleep takes.
public class SleepLetsWritesSettle {
    static int data, noise;

    static void pause() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    public static void main(String[] args) throws Exception {
        both(() -> { noise++; data = 42; }, () -> { noise++; pause(); assert data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
