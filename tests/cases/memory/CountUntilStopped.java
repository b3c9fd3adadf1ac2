// mode: check
// expect: hang
// No state recurs, but nothing in the loop can end it.
public class CountUntilStopped {
    static boolean stop;
    static long total;

    static boolean isRunning() { return !stop; }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> { for (int i = 0; isRunning(); i++) total += i; });
        worker.start();
        stop = true;
        worker.join();
    }
}
