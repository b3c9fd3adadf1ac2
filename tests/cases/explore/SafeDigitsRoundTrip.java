// mode: explore
// input: stdin 2
// expect: ok
// A number survives being text.
import java.io.DataInputStream;

public class SafeDigitsRoundTrip {
    public static void main(String[] args) throws Exception {
        short value = new DataInputStream(System.in).readShort();
        assert Integer.parseInt("" + value) == value;
    }
}
