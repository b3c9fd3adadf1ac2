// mode: check
// expect: exception java.lang.AssertionError
// The write has returned, but much of it is still in the sender's buffer.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class WindowHoldsBackLongWrite {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        client.setTcpNoDelay(true);
        client.getOutputStream().write(new byte[130_000]);
        client.close();
        assert server.getInputStream().read(new byte[130_000]) == 130_000;
    }
}
