// Critical sections that take no other lock and only add to a field commute as wholes.
public class LockedHits {
    static final int THREADS = Integer.getInteger("threads", 8), EACH = Integer.getInteger("each", 1000);
    static final boolean BUG = Boolean.getBoolean("bug");
    private int hits;

    synchronized void hit() { hits++; }
    synchronized int get() { return hits; }
    synchronized void set(int value) { hits = value; }

    public static void main(String[] args) throws InterruptedException {
        LockedHits counter = new LockedHits();
        Thread[] threads = new Thread[THREADS];
        for (int t = 0; t < THREADS; t++) {
            boolean careless = BUG && t == 0;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < EACH; i++) {
                    if (careless && i == EACH - 1) counter.set(counter.get() + 1);
                    else counter.hit();
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        assert counter.get() == THREADS * EACH;
    }
}
