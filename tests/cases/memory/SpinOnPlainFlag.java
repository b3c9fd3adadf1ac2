// mode: check
// expect: hang
// prints: stale for the rest of the loop
// prints: to mend: `stop` is not volatile
// A compiler reads the flag once.
public class SpinOnPlainFlag {
    static boolean stop;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> { while (!stop) continue; });
        worker.start();
        stop = true;
        worker.join();
    }
}
