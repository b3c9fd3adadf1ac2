// mode: check
// expect: hang
// Its states differ in the time alone.
public class LonePollerReadsClock {
    static volatile boolean done;
    static long lastLook;

    public static void main(String[] args) throws Exception {
        while (!done) {
            lastLook = System.currentTimeMillis();
            Thread.sleep(10);
        }
    }
}
