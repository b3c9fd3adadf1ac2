// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The exemption that main gains by joining all threads ends when it starts another.
public class JoinThenNewStart {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread idle = new Thread(() -> {});
        idle.start();
        idle.join();
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        reader.start();
        x = 1;
        x = 0;
    }
}
