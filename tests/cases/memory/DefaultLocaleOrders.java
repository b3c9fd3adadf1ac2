// mode: check
// expect: ok
// The defaults are volatile, though cupper reads them in a quiet section.
import java.util.Locale;
import java.util.SimpleTimeZone;
import java.util.TimeZone;

public class DefaultLocaleOrders {
    static int first, second, racy;

    public static void main(String[] args) throws Exception {
        TimeZone zone = new SimpleTimeZone(0, "Own");
        both(() -> { racy = 1; first = 1; Locale.setDefault(Locale.FRANCE); second = 1; TimeZone.setDefault(zone); }, () -> {
            racy = 2;
            assert Locale.getDefault() != Locale.FRANCE || first == 1;
            assert !TimeZone.getDefault().getID().equals("Own") || second == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
