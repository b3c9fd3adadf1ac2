// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A worker that has started no thread of its own is not exempt.
public class PreStartInWorker {
    static int x;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            x = 1;
            x = 0;
            new Thread(() -> {}).start();
        });
        worker.start();
        assert x == 0;
    }
}
