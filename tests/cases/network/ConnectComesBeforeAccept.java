// mode: check
// expect: exception java.lang.AssertionError
// The connection may be there already.
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.FutureTask;

public class ConnectComesBeforeAccept {
    public static void main(String[] args) throws Exception {
        ServerSocketChannel listener = ServerSocketChannel.open();
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
        int port = listener.socket().getLocalPort();
        new Thread(new FutureTask<>(() -> {
            new Socket(InetAddress.getLoopbackAddress(), port);
            return null;
        })).start();
        assert listener.accept() == null;
    }
}
