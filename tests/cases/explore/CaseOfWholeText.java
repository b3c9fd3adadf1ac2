// mode: explore
// input: stdin 2
// expect: ok
// Changing a whole text's case agrees with changing each character's, and keeps a text that does not change.
import java.nio.charset.StandardCharsets;
import java.util.Locale;

public class CaseOfWholeText {
    public static void main(String[] args) throws Exception {
        String text = new String(System.in.readNBytes(2), StandardCharsets.ISO_8859_1);
        String lower = text.toLowerCase(Locale.ROOT), upper = text.toUpperCase(Locale.ROOT);
        assert (lower == text) == lower.equals(text) && (upper == text) == upper.equals(text);
        for (int i = 0; i < 2; i++) {
            assert lower.charAt(i) == Character.toLowerCase(text.charAt(i));
            if (upper.length() == 2) assert upper.charAt(i) == Character.toUpperCase(text.charAt(i));
        }
        assert (upper.length() == 2) == (text.indexOf(0xdf) < 0);
        if (text.equals("iI")) assert text.toUpperCase(Locale.forLanguageTag("tr")).equals("\u0130I");
    }
}
