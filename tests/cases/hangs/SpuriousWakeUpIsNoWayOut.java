// mode: check
// expect: hang
// options: --spurious-wakeups
// Only a wake-up without a reason would end the wait.
public class SpuriousWakeUpIsNoWayOut {
    public static void main(String[] args) throws Exception {
        Thread daemon = new Thread(() -> {
            while (true) {
                Thread.yield();
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        Object lock = new Object();
        synchronized (lock) {
            lock.wait();
        }
    }
}
