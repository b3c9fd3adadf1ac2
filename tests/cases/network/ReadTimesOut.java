// mode: check
// expect: exception java.net.SocketTimeoutException
// A socket's timeout is a wait like any other.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

public class ReadTimesOut {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        server.setSoTimeout(1000);
        new Thread(new FutureTask<>(() -> {
            client.getOutputStream().write(1);
            return null;
        })).start();
        server.getInputStream().read();
    }
}
