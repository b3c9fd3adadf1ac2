// mode: check
// expect: ok
// join gives up the thread's monitor, which the thread needs in order to end.
public class JoinHoldingTheMonitor {
    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {});
        synchronized (worker) {
            worker.start();
            worker.join();
        }
    }
}
