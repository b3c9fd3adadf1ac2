// mode: check
// expect: exception java.lang.AssertionError
// prints: the program asked for another host
import java.net.InetAddress;

public class FailsAfterAnotherHost {
    public static void main(String[] args) throws Exception {
        assert InetAddress.getByName("192.0.2.1").isReachable(100);
    }
}
