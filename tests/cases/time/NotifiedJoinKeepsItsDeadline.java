// mode: check
// expect: ok
// options: --timeouts last
// A join that is notified waits again only for the rest of its time.
public class NotifiedJoinKeepsItsDeadline {
    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException(unexpected);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread slow = new Thread(() -> sleep(1300));
        slow.start();
        new Thread(() -> {
            sleep(600);
            synchronized (slow) {
                slow.notifyAll();
            }
        }).start();
        slow.join(1000);
        assert slow.isAlive();
    }
}
