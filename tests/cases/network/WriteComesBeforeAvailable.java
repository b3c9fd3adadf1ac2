// mode: check
// expect: exception java.lang.AssertionError
// The peer's write may come before the look.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

public class WriteComesBeforeAvailable {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        new Thread(new FutureTask<>(() -> {
            client.getOutputStream().write(1);
            return null;
        })).start();
        assert server.getInputStream().available() == 0;
    }
}
