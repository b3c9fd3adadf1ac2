// mode: check
// grade: basic
// expect: ok
// The twin of PreStartInWorker. Main reads after joining the worker.
public class PreStartInWorkerJoined {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            x = 1;
            x = 0;
            new Thread(() -> {}).start();
        });
        worker.start();
        worker.join();
        assert x == 0;
    }
}
