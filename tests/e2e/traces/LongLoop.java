public class LongLoop {
    static int total; static final RuntimeException STOP = new RuntimeException("stop");
    static void stop() {
        throw STOP; }
    public static void main(String[] a) throws Exception {
        try { stop(); } catch (RuntimeException e) {}
        Thread t = new Thread(() -> {
            for (int i = 0; i < 100000; i++)
                total++;
        }, "worker");
        t.start(); t.join();
        synchronized (t) {
          if (total > 0) throw STOP;
        }
    }
}
