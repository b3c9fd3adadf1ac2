// mode: check
// grade: basic
// expect: ok
// The twin of JoinThenNewStart. The second thread starts after the writes.
public class JoinThenNewStartAfterWrites {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread idle = new Thread(() -> {});
        idle.start();
        idle.join();
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        x = 1;
        x = 0;
        reader.start();
    }
}
