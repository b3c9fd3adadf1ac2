// mode: check
// expect: ok
// prints: that no host but this one can be reached
import java.net.InetAddress;
import java.net.UnknownHostException;

public class OtherHostsAreUnknown {
    public static void main(String[] args) throws Exception {
        InetAddress self = InetAddress.getLocalHost();
        assert self.isLoopbackAddress() && self.isReachable(100);
        assert InetAddress.getByName(self.getHostName()).equals(self);
        assert !InetAddress.getByName("192.0.2.1").isReachable(100);
        try {
            throw new AssertionError(InetAddress.getByName("db.invalid"));
        } catch (UnknownHostException expected) {
            assert expected.getMessage().startsWith("db.invalid");
        }
    }
}
