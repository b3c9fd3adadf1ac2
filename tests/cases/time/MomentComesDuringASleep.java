// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// The moment that the spinner waits for comes and goes before the sleeper wakes.
public class MomentComesDuringASleep {
    static volatile boolean stop;
    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            while (!stop) {
                assert System.currentTimeMillis() % 1000 != 777;
            }
        }).start();
        Thread.sleep(5000);
        stop = true;
    }
}
