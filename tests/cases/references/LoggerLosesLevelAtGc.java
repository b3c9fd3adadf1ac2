// mode: check
// expect: exception java.lang.AssertionError
// The manager holds its loggers weakly.
import java.util.logging.Level;
import java.util.logging.Logger;

public class LoggerLosesLevelAtGc {
    public static void main(String[] args) throws Exception {
        Logger.getLogger("a").setLevel(Level.FINE);
        System.gc();
        assert Logger.getLogger("a").getLevel() == Level.FINE;
    }
}
