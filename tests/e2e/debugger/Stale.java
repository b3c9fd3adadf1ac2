/** Fails only by a stale read. */
public class Stale {
    static int data;
    static boolean ready;

    public static void main(String[] args) {
        new Thread(() -> {
            data = 42;
            ready = true;
        }).start();
        if (ready) {
            int seen = data;
            assert seen == 42;
        }
    }
}
