// mode: check
// expect: ok
// options: --allow hang
// The way back to the verdict of the first release.
public class HangIsAllowed {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {}).start();
        while (!done) {
            Thread.sleep(1);
        }
    }
}
