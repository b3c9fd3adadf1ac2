// mode: check
// expect: ok
// prints: that a short write to a socket arrives whole
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class EchoServerForTwo {
    interface Work {
        void run() throws IOException;
    }

    static void start(Work work) {
        new Thread(() -> {
            try {
                work.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }).start();
    }

    public static void main(String[] args) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            int port = listener.getLocalPort();
            for (byte name : new byte[] {1, 2}) {
                start(() -> {
                    try (Socket socket = new Socket("localhost", port)) {
                        socket.getOutputStream().write(name);
                        socket.shutdownOutput();
                        byte[] answer = socket.getInputStream().readAllBytes();
                        assert answer.length == 1 && answer[0] == name;
                    }
                });
            }
            for (int i = 0; i < 2; i++) {
                Socket accepted = listener.accept();
                start(() -> {
                    try (accepted) {
                        accepted.getInputStream().transferTo(accepted.getOutputStream());
                    }
                });
            }
        }
    }
}
