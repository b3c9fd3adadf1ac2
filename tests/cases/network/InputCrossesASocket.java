// mode: explore
// expect: exception java.lang.AssertionError
// input: stdin 4
// Bytes stay symbolic on their way through streams, and through channels with either kind of buffer.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

public class InputCrossesASocket {
    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        client.getOutputStream().write(System.in.readNBytes(4));
        client.close();
        ByteBuffer heap = ByteBuffer.wrap(Arrays.copyOf(server.getInputStream().readAllBytes(), 4));
        ByteBuffer direct = ByteBuffer.allocateDirect(4);
        SocketChannel channel = SocketChannel.open(listener.getLocalSocketAddress());
        Socket echo = listener.accept();
        channel.write(heap);
        echo.getOutputStream().write(echo.getInputStream().readNBytes(4));
        channel.read(direct);
        channel.write(direct.flip());
        assert ByteBuffer.wrap(echo.getInputStream().readNBytes(4)).getInt() * 31 != 0x5eed1234;
    }
}
