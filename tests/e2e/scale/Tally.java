/** Args: threads additions. Updates are lost, and each total but the right one is an error of its own. */
public class Tally {
    static int total;

    public static void main(String[] args) throws InterruptedException {
        int additions = Integer.parseInt(args[1]);
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                for (int added = 0; added < additions; added++) total++;
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        if (total != threads.length * additions) throw new IllegalStateException(Integer.toString(total));
    }
}
