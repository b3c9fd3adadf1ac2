public class Kept {
    static volatile RuntimeException failure;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> {
            try {
                Integer.parseInt("x");
            } catch (RuntimeException e) {
                failure = e;
            }
        });
        worker.start();
        worker.join();
        if (failure != null) throw failure;
    }
}
