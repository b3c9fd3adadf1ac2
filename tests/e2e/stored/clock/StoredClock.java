/** Fails with the time that the first release's clock gave: it doubled its ticks, and let any sleep overtake. */
public class StoredClock {
    static volatile boolean done;

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> done = true).start();
        long now = 0;
        for (int i = 0; i < 12; i++) now = System.nanoTime();
        Thread.sleep(3_600_000);
        assert done : System.nanoTime() + " " + now;
    }
}
