// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Joining a thread that has not started returns at once, and exempts nothing that follows its start.
public class JoinBeforeStart {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        reader.join();
        reader.start();
        x = 1;
        x = 0;
    }
}
