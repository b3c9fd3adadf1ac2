// mode: check
// grade: basic
// expect: ok
// The twin of JoinThatTimesOut. The join has no timeout.
public class JoinThatCannotTimeOut {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        reader.start();
        reader.join(0);
        x = 1;
        x = 0;
    }
}
