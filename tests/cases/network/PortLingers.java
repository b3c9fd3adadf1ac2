// mode: check
// expect: incomplete connections may linger
// Linux refuses this for a minute.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class PortLingers {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        server.close();
        client.close();
        listener.close();
        ServerSocket next = new ServerSocket();
        next.setReuseAddress(false);
        next.bind(listener.getLocalSocketAddress());
    }
}
