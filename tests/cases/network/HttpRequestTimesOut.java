// mode: check
// expect: exception java.net.http.HttpTimeoutException|java.net.http.HttpConnectTimeoutException
// options: --search random
// The client's own thread watches this timeout, but it is the program's, so it may expire at any moment.
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

public class HttpRequestTimesOut {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        server.start();
        URI uri = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
        HttpRequest request = HttpRequest.newBuilder(uri).timeout(Duration.ofMillis(100)).build();
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.discarding());
        server.stop(0);
    }
}
