// mode: check
// expect: ok
// No read splits a short write, what was available can be read, and a loop gets all in order.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class LateWritesStillCome {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        for (byte i = 0; i < 24; i += 2) client.getOutputStream().write(new byte[] {i, (byte) (i + 1)});
        byte[] bytes = new byte[24];
        int available = server.getInputStream().available();
        int count = server.getInputStream().read(bytes);
        assert count % 2 == 0 && count >= available && available >= 2;
        while (server.getInputStream().available() < 24 - count) Thread.onSpinWait();
        assert server.getInputStream().read(bytes, count, 24 - count) == 24 - count;
        for (int i = 0; i < 24; i++) assert bytes[i] == i;
    }
}
