/** Two threads whose only attempt at order is to sleep. It nearly always prints 10. */
public class Racer implements Runnable {
    int d = 42;

    @Override
    public void run() {
        pause(1001);
        d = 0;
    }

    public static void main(String[] args) {
        Racer racer = new Racer();
        new Thread(racer).start();
        pause(1000);
        System.out.println(420 / racer.d);
    }

    static void pause(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
