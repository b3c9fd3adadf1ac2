// mode: check
// expect: hang
// Reading the clock does not make a compiler read the flag again.
public class SpinThatReadsClock {
    static boolean stop;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> { while (!stop) System.currentTimeMillis(); });
        worker.start();
        stop = true;
        worker.join();
    }
}
