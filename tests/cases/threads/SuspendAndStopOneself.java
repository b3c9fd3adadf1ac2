// mode: run
// release: 17
@SuppressWarnings({"removal", "deprecation"})
public class SuspendAndStopOneself {
    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            Thread.currentThread().suspend();
            try {
                Thread.currentThread().stop();
                System.out.println("went on");
            } finally {
                System.out.println("stopped");
            }
        });
        worker.start();
        worker.join(50);
        System.out.println("still alive: " + worker.isAlive());
        while (worker.isAlive()) {
            worker.resume();
            worker.join(10);
        }
        worker.stop();
    }
}
