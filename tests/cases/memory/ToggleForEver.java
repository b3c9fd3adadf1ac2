// mode: check
// expect: incomplete a racy variable takes one value
// Old values must not pile up, or no state would recur.
public class ToggleForEver {
    static boolean phase;
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        Thread blinker = new Thread(() -> { while (!done) phase = !phase; });
        blinker.start();
        System.out.print(phase);
        done = true;
    }
}
