// mode: check
// expect: ok
// The JDK's own references clear only at System.gc.
import java.util.logging.Level;
import java.util.logging.Logger;

public class LoggerKeepsLevelWithoutGc {
    public static void main(String[] args) throws Exception {
        Logger.getLogger("a").setLevel(Level.FINE);
        assert Logger.getLogger("a").getLevel() == Level.FINE;
    }
}
