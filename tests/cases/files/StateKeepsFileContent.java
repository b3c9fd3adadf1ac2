// mode: check
// expect: exception java.lang.AssertionError
// At the second choice the two paths differ only in what the file holds.
import gov.nasa.jpf.vm.Verify;
import java.io.*;

public class StateKeepsFileContent {
    static void write() throws IOException {
        try (OutputStream out = new FileOutputStream("bit")) {
            out.write(Verify.getInt(0, 1));
        }
    }

    public static void main(String[] args) throws IOException {
        write();
        Verify.getBoolean();
        assert new FileInputStream("bit").read() == 0;
    }
}
