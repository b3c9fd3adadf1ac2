// mode: check
// expect: exception java.lang.AssertionError
// The first packet on the loopback device has 32,741 bytes.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

public class LongWriteComesInPackets {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        new Thread(new FutureTask<>(() -> {
            client.getOutputStream().write(new byte[33_000]);
            return null;
        })).start();
        assert server.getInputStream().read(new byte[33_000]) == 33_000;
    }
}
