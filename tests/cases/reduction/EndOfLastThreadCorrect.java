// mode: check
// grade: basic
// expect: ok
// The twin of EndOfLastThread. The daemon accepts either value.
public class EndOfLastThreadCorrect {
    static int x;

    public static void main(String[] args) {
        Thread daemon = new Thread(() -> {
            assert x != 2;
        });
        daemon.setDaemon(true);
        daemon.start();
        x = 1;
    }
}
