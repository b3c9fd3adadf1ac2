// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Main has joined one worker but not the reader, so its accesses still count.
public class JoinOfOneWorker {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread idle = new Thread(() -> {});
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        idle.start();
        reader.start();
        idle.join();
        x = 1;
        x = 0;
    }
}
