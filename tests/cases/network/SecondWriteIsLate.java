// mode: check
// expect: exception java.lang.AssertionError
// prints: only two of three
// Linux holds a write back until the one before is acknowledged, though the writer has gone on.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class SecondWriteIsLate {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        client.getOutputStream().write(1);
        client.getOutputStream().write(2);
        client.getOutputStream().write(3);
        assert server.getInputStream().read(new byte[3]) != 2 : "only two of three";
    }
}
