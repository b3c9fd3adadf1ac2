// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// One thread forgets its reading in each round, while another still holds its own.
public class StallsAddUpInAnotherThread {
    static volatile boolean isDone;

    static void poll() {
        try {
            while (!isDone) {
                long since = System.nanoTime();
                Thread.sleep(2);
                assert System.nanoTime() - since >= 2_000_000;
            }
        } catch (InterruptedException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        Thread poller = new Thread(StallsAddUpInAnotherThread::poll);
        poller.start();
        new Thread(() -> isDone = true).start();
        poller.join();
        long millis = (System.nanoTime() - start) / 1_000_000;
        assert millis < 20 || millis > 30;
    }
}
