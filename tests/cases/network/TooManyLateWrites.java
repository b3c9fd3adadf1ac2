// mode: check
// expect: incomplete more than 64 writes
// The read that fails stops at a place that is not tried, so there is no proof.
import java.net.*;

public class TooManyLateWrites {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        for (int i = 0; i < 80; i++) client.getOutputStream().write(i);
        assert listener.accept().getInputStream().read(new byte[80]) != 70;
    }
}
