// mode: check
// expect: incomplete fails without the host db.invalid
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;

public class NeedsAnotherHost {
    public static void main(String[] args) {
        try {
            InetAddress.getByName("db.invalid");
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(e);
        }
    }
}
