// mode: check
// expect: exception java.lang.AssertionError
// A read may stop before any of many small writes.
import java.net.*;

public class TenthWriteIsLate {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        for (int i = 0; i < 12; i++) client.getOutputStream().write(i);
        assert listener.accept().getInputStream().read(new byte[12]) != 9;
    }
}
