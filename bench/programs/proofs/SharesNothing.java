// Each thread computes on its own data and writes its own slot, so the cost should be linear in the threads.
public class SharesNothing {
    static final int THREADS = Integer.getInteger("threads", 100), EACH = Integer.getInteger("each", 10);

    static long sumOfMultiples(int factor) {
        long[] multiples = new long[EACH];
        for (int i = 0; i < EACH; i++) multiples[i] = (i + 1L) * factor;
        long sum = 0;
        for (long multiple : multiples) sum += multiple;
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        long[] sums = new long[THREADS];
        Thread[] threads = new Thread[THREADS];
        for (int t = 0; t < THREADS; t++) {
            int slot = t;
            (threads[t] = new Thread(() -> sums[slot] = sumOfMultiples(slot + 1))).start();
        }
        for (Thread thread : threads) thread.join();
        for (int t = 0; t < THREADS; t++) assert sums[t] == (t + 1L) * EACH * (EACH + 1) / 2;
    }
}
