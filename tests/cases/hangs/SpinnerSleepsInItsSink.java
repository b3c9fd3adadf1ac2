// mode: check
// expect: hang
// options: --search dfs
// The last thread's step commutes with the spinner's, so the search takes no step at all from the hung state.
public class SpinnerSleepsInItsSink {
    static volatile boolean ready;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            ready = false;
            new Thread(() -> {}).start();
        }).start();
        while (!ready) {
            continue;
        }
    }
}
