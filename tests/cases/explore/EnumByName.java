// mode: explore
// input: args 1 7
// expect: exception java.lang.IllegalStateException
// Enum.valueOf on an upper-cased argument.
import java.util.Locale;

public class EnumByName {
    enum Level { DEBUG, INFO, FATAL }

    public static void main(String[] args) throws Exception {
        Level level;
        try {
            level = Level.valueOf(args[0].toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException unknown) {
            return;
        }
        if (level == Level.FATAL) throw new IllegalStateException();
    }
}
