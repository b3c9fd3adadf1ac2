// mode: check
// expect: ok
// Whenever the close comes, the read ends.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.concurrent.FutureTask;

public class CloseWakesReader {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        new Thread(new FutureTask<>(() -> {
            server.close();
            return null;
        })).start();
        try {
            assert false : "read " + server.getInputStream().read();
        } catch (SocketException expected) {
            assert server.isClosed();
        }
    }
}
