// mode: check
// expect: exception java.lang.AssertionError
// What is held back is not available yet.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class AvailableMissesLateWrite {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        client.getOutputStream().write(1);
        client.getOutputStream().write(2);
        assert server.getInputStream().available() == 2;
    }
}
