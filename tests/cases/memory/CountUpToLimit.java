// mode: check
// expect: ok
// This loop has another way out.
public class CountUpToLimit {
    static boolean stop;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> { for (int i = 0; !stop && i < 3; i++) continue; });
        worker.start();
        stop = true;
        worker.join();
    }
}
