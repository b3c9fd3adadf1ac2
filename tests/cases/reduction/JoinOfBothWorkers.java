// mode: check
// grade: basic
// expect: ok
// The twin of JoinOfOneWorker. Main has joined both.
public class JoinOfBothWorkers {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread idle = new Thread(() -> {});
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        idle.start();
        reader.start();
        idle.join();
        reader.join();
        x = 1;
        x = 0;
    }
}
