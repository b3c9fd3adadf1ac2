import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/**
 * Threads make calls on the two ends of a connection, and the program prints what each got. The first argument is
 * sockets, channels or selector. Each further one is a thread's calls, such as "a.write b.read".
 */
public class Calls {
    static final InetAddress HOST = InetAddress.getLoopbackAddress();
    static ServerSocket listener;
    static Socket a, b;
    static Selector selector;
    static SelectionKey key;
    static Thread[] threads;

    static void connect(String kind) throws IOException {
        listener = kind.equals("sockets") ? new ServerSocket() : ServerSocketChannel.open().socket();
        listener.bind(new InetSocketAddress(HOST, 0), 1);
        a = kind.equals("sockets") ? new Socket() : SocketChannel.open().socket();
        a.connect(listener.getLocalSocketAddress());
        b = listener.accept();
        if (kind.equals("selector")) {
            selector = Selector.open();
            key = b.getChannel().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        }
    }

    static Object call(Socket end, String name) throws IOException {
        SocketChannel channel = end.getChannel();
        switch (name) {
            case "read": return channel == null ? end.getInputStream().read(new byte[4]) : channel.read(ByteBuffer.allocate(4));
            case "accept": return listener.accept() != null;
            case "connect": return new Socket(HOST, listener.getLocalPort()).isConnected();
            case "select": return selector.select();
            case "selectNow": return selector.selectNow();
            case "write": {
                if (channel == null) end.getOutputStream().write(1);
                else channel.write(ByteBuffer.allocate(1));
                break;
            }
            case "close": end.close(); break;
            case "shutdownOutput": end.shutdownOutput(); break;
            case "stopListening": listener.close(); break;
            case "interrupt": threads[0].interrupt(); break;
            case "wakeup": selector.wakeup(); break;
            case "cancel": key.cancel(); break;
            case "wantWrite": key.interestOps(SelectionKey.OP_WRITE); break;
            case "closeSelector": selector.close(); break;
            case "unblock": channel.configureBlocking(false); break;
            default: throw new AssertionError(name);
        }
        return "done";
    }

    public static void main(String[] args) throws Exception {
        connect(args[0]);
        threads = new Thread[args.length - 1];
        Object[][] results = new Object[threads.length][];
        for (int i = 0; i < threads.length; i++) {
            String[] calls = args[i + 1].split(" ");
            Socket[] ends = new Socket[calls.length];
            for (int k = 0; k < calls.length; k++) {
                ends[k] = calls[k].startsWith("a.") ? a : b;
                calls[k] = calls[k].substring(calls[k].indexOf('.') + 1);
            }
            Object[] got = results[i] = new Object[calls.length];
            threads[i] = new Thread(() -> {
                for (int k = 0; k < calls.length; k++) {
                    try {
                        got[k] = call(ends[k], calls[k]);
                    } catch (IOException | IllegalStateException e) {
                        got[k] = e.getClass();
                    }
                }
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println("outcome " + Arrays.deepToString(results));
    }
}
