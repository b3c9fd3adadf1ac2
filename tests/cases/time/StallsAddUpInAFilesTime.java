// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// A file's time tells ten stalls from one, though the program has kept no reading.
import java.nio.file.*;

public class StallsAddUpInAFilesTime {
    static volatile boolean isDone;

    public static void main(String[] args) throws Exception {
        System.nanoTime();
        Path first = Files.createTempFile("first", null);
        new Thread(() -> isDone = true).start();
        while (!isDone) {
            long since = System.nanoTime();
            Thread.sleep(2);
            assert System.nanoTime() - since >= 2_000_000;
        }
        long millis = Files.getLastModifiedTime(Files.createTempFile("last", null)).toMillis()
                - Files.getLastModifiedTime(first).toMillis();
        assert millis < 20 || millis > 30;
    }
}
