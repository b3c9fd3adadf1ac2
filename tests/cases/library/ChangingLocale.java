// mode: check
// expect: exception java.lang.AssertionError
import java.util.Locale;

/** The default locale is read inside a quiet section, and another thread's change must still be able to come first. */
public class ChangingLocale {
    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> Locale.setDefault(Locale.GERMANY));
        other.start();
        assert String.format("%.1f", 0.5).equals("0.5");
    }
}
