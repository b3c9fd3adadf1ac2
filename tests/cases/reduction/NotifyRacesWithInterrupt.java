// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The interrupt comes only once main has announced its notification, and can still reach the waiter first.
public class NotifyRacesWithInterrupt {
    static final Object LOCK = new Object();
    static volatile boolean announced;
    static boolean waits;

    public static void main(String[] args) {
        Thread waiter = new Thread(() -> {
            synchronized (LOCK) {
                waits = true;
                try {
                    LOCK.wait();
                } catch (InterruptedException interrupted) {
                    throw new AssertionError();
                }
            }
        });
        waiter.setDaemon(true);
        waiter.start();
        new Thread(() -> {
            if (announced) waiter.interrupt();
        }).start();
        synchronized (LOCK) {
            if (!waits) return;
            announced = true;
            LOCK.notify();
        }
    }
}
