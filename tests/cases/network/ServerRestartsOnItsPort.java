// mode: check
// expect: ok
// A ServerSocket has SO_REUSEADDR from the start.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class ServerRestartsOnItsPort {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        server.close();
        client.close();
        listener.close();
        ServerSocket next = new ServerSocket();
        next.bind(listener.getLocalSocketAddress());
        assert next.getLocalPort() == client.getPort();
    }
}
