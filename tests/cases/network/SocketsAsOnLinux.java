// mode: run
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.util.Arrays;
import java.util.concurrent.Callable;
import jdk.net.ExtendedSocketOptions;

public class SocketsAsOnLinux {
    static final InetAddress HERE = InetAddress.getLoopbackAddress();

    interface Scene {
        void play(Socket client, Socket server) throws Exception;
    }

    static void show(String what, Callable<?> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Exception e) {
            System.out.println(what + ": " + e.getClass().getName() + " " + e.getMessage().replaceAll(" \\(.*", ""));
        }
    }

    static void connected(Scene scene) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 5, HERE);
                Socket client = new Socket(HERE, listener.getLocalPort());
                Socket server = listener.accept()) {
            scene.play(client, server);
        }
    }

    static Object send(Socket socket, int size) throws IOException {
        socket.getOutputStream().write(new byte[size]);
        return "sent";
    }

    static Thread blocked(String what, Callable<?> action) throws InterruptedException {
        Thread thread = new Thread(() -> show(what, action));
        thread.start();
        Thread.sleep(60);
        return thread;
    }

    public static void main(String[] args) throws Exception {
        connected((client, server) -> {
            show("ends", () -> client.getLocalSocketAddress().equals(server.getRemoteSocketAddress()) + " "
                    + server.getLocalAddress() + " " + server.getInetAddress() + " " + client.getLocalAddress());
            client.getOutputStream().write(new byte[] {1, 2, 3});
            client.shutdownOutput();
            InputStream input = server.getInputStream();
            show("half closed", () -> input.read() + " " + input.available() + " " + Arrays.toString(input.readAllBytes()));
            server.getOutputStream().write(7);
            show("other way", () -> client.getInputStream().read());
            show("write after shutdown", () -> send(client, 1));
            client.setSoTimeout(20);
            show("timeout", () -> client.getInputStream().read());
        });
        connected((client, server) -> {
            server.close();
            show("end", () -> client.getInputStream().read());
            show("first write", () -> send(client, 1));
            Thread.sleep(20);
            show("second write", () -> send(client, 1));
        });
        connected((client, server) -> {
            server.getOutputStream().write(9);
            server.setSoLinger(true, 0);
            server.close();
            Thread.sleep(20);
            show("before the reset", () -> client.getInputStream().read());
            show("reset", () -> client.getInputStream().read());
            show("write after it", () -> send(client, 1));
        });
        connected((client, server) -> {
            server.setSoLinger(true, 0);
            server.close();
            Thread.sleep(20);
            show("write into a reset", () -> send(client, 1));
        });
        connected((client, server) -> {
            send(client, 1);
            Thread.sleep(20);
            server.close();
            Thread.sleep(20);
            show("closed with unread bytes", () -> client.getInputStream().read());
            show("write then", () -> send(client, 1));
        });
        connected((client, server) -> {
            Thread reader = blocked("closed while reading", () -> client.getInputStream().read());
            show("state", reader::getState);
            reader.interrupt();
            client.close();
            reader.join();
            show("its peer", () -> server.getInputStream().read());
        });
        connected((client, server) -> {
            Thread reader = blocked("shut while reading", () -> client.getInputStream().read());
            client.shutdownInput();
            reader.join();
        });
        connected((client, server) -> {
            client.setSendBufferSize(8192);
            Thread writer = blocked("long write", () -> send(client, 1 << 20));
            show("writer waits", writer::isAlive);
            int count = server.getInputStream().readNBytes(1 << 20).length;
            writer.join();
            show("all came", () -> count);
        });
        connected((client, server) -> {
            show("defaults", () -> client.getTcpNoDelay() + " " + client.getKeepAlive() + " " + client.getSoLinger() + " "
                    + client.getReuseAddress() + " " + client.getTrafficClass() + " " + client.getOOBInline());
            client.setTcpNoDelay(true);
            client.setSoLinger(true, 3);
            client.setReceiveBufferSize(20000);
            client.setOption(StandardSocketOptions.IP_TOS, 16);
            client.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 4);
            show("options", () -> client.getTcpNoDelay() + " " + client.getSoLinger() + " " + client.getReceiveBufferSize()
                    + " " + client.getTrafficClass() + " " + client.getOption(ExtendedSocketOptions.TCP_KEEPCOUNT));
        });

        ServerSocket listener = new ServerSocket(0, 1, HERE);
        int port = listener.getLocalPort();
        show("in use", () -> new ServerSocket(port, 1, HERE));
        listener.setSoTimeout(20);
        show("nobody comes", listener::accept);
        try (Socket first = new Socket(HERE, port); Socket second = new Socket(HERE, port); Socket third = new Socket()) {
            show("ports differ", () -> first.getLocalPort() != second.getLocalPort());
            show("backlog is full", () -> {
                third.connect(new InetSocketAddress(HERE, port), 30);
                return "connected";
            });
            listener.close();
            Thread.sleep(20);
            show("never accepted", () -> first.getInputStream().read());
        }
        show("refused", () -> new Socket(HERE, port));
        ServerSocket again = new ServerSocket(port, 1, HERE);
        Thread acceptor = blocked("closed while accepting", again::accept);
        again.close();
        acceptor.join();
    }
}
