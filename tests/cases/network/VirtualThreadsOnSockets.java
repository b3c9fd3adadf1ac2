// mode: run
// release: 21
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;

public class VirtualThreadsOnSockets {
    static Thread blocked(String what, Callable<?> action) throws InterruptedException {
        Thread thread = Thread.ofVirtual().start(() -> {
            try {
                System.out.println(what + ": " + action.call());
            } catch (Exception e) {
                System.out.println(what + ": " + e);
            }
        });
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) Thread.sleep(5);
        return thread;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        Thread thread = blocked("served", () -> listener.accept().getInputStream().read());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        client.getOutputStream().write(42);
        thread.join();
        Socket idle = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        idle.setSoTimeout(20);
        blocked("timed", () -> idle.getInputStream().read()).join();
        thread = blocked("interrupted", () -> server.getInputStream().read());
        thread.interrupt();
        thread.join();
        System.out.println(server.isClosed() + " " + idle.getInputStream().read());
        thread = blocked("closed", listener::accept);
        listener.close();
        thread.join();
    }
}
