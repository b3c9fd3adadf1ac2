// mode: check
// expect: exception java.lang.AssertionError
// prints: an update was lost
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class HttpHandlerLosesUpdate {
    static int hits;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(pool);
        server.createContext("/", exchange -> {
            hits++;
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
        URL url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/").toURL();
        Future<Integer> other = pool.submit(() -> url.openStream().read());
        url.openStream().read();
        other.get();
        assert hits == 2 : "an update was lost";
        server.stop(0);
        pool.shutdown();
    }
}
