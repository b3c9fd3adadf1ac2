// mode: check
// expect: ok
// TCP_NODELAY and the end of the stream both send what is held back.
import gov.nasa.jpf.vm.Verify;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class FlushedWritesAreNotLate {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        int way = Verify.getInt(0, 3);
        if (way == 0) client.setTcpNoDelay(true);
        client.getOutputStream().write(1);
        client.getOutputStream().write(2);
        if (way == 1) client.setTcpNoDelay(true);
        if (way == 2) client.shutdownOutput();
        if (way == 3) client.close();
        assert server.getInputStream().read(new byte[2]) == 2;
    }
}
