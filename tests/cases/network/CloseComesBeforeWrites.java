// mode: check
// expect: exception java.net.SocketException
// A peer that has closed answers the first write with a reset.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

public class CloseComesBeforeWrites {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        new Thread(new FutureTask<>(() -> {
            client.close();
            return null;
        })).start();
        server.getOutputStream().write(1);
        server.getOutputStream().write(2);
    }
}
