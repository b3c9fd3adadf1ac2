// mode: check
// expect: exception java.net.BindException
// The other thread may bind the port before this one.
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.FutureTask;

public class PortIsTakenFirst {
    public static void main(String[] args) throws Exception {
        InetAddress host = InetAddress.getLoopbackAddress();
        Socket first = new Socket(), second = new Socket();
        InetSocketAddress address = new InetSocketAddress(host, 4000);
        new Socket().bind(null);
        new Thread(new FutureTask<>(() -> {
            second.bind(address);
            return null;
        })).start();
        first.bind(address);
    }
}
