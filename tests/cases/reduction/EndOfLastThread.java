// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The daemon can see main's write only between that write and the end of the program.
public class EndOfLastThread {
    static int x;

    public static void main(String[] args) {
        Thread daemon = new Thread(() -> {
            assert x != 1;
        });
        daemon.setDaemon(true);
        daemon.start();
        x = 1;
    }
}
