// mode: check
// expect: ok
// The way out is open for one millisecond in each second.
public class SpinsUntilACertainMillisecond {
    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(() -> {
            while (System.currentTimeMillis() % 1000 != 777) {
                Thread.yield();
            }
        });
        spinner.start();
        spinner.join();
    }
}
