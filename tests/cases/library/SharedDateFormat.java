// mode: check
// expect: exception java.lang.AssertionError
import java.text.SimpleDateFormat;
import java.util.*;

/** The policy for locale data must not hide the race inside a formatter that two threads share. */
public class SharedDateFormat {
    public static void main(String[] args) throws Exception {
        SimpleDateFormat format = new SimpleDateFormat("yyyy", Locale.US);
        format.setTimeZone(TimeZone.getTimeZone("UTC"));
        Thread other = new Thread(() -> format.format(new Date(1_000_000_000_000L)));
        other.start();
        assert format.format(new Date(0)).equals("1970");
    }
}
