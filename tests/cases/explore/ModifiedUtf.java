// mode: explore
// input: stdin 9
// expect: exception java.lang.AssertionError
// DataInputStream.readUTF, with a length from the input and a character that is not ASCII.
import java.io.DataInputStream;
import java.io.IOException;

public class ModifiedUtf {
    public static void main(String[] args) throws Exception {
        String name;
        try {
            name = new DataInputStream(System.in).readUTF();
        } catch (IOException malformed) {
            return;
        }
        assert !(name.startsWith("caf") && name.endsWith("\u00e9"));
    }
}
