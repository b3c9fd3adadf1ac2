// mode: check
// grade: basic
// expect: ok
// The twin of JoinBeforeStart. The reader is joined after it has started.
public class JoinAfterStart {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        reader.start();
        reader.join();
        x = 1;
        x = 0;
    }
}
