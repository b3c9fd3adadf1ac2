// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A join that has timed out exempts nothing.
public class JoinThatTimesOut {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        reader.start();
        reader.join(1);
        x = 1;
        x = 0;
    }
}
