// mode: check
// expect: deadlock
// Each waits for the other to speak.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

public class BothEndsRead {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        new Thread(new FutureTask<>(() -> {
            server.getOutputStream().write(server.getInputStream().read());
            return null;
        })).start();
        client.getOutputStream().write(client.getInputStream().read());
    }
}
