// mode: run
import com.sun.net.httpserver.HttpServer;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

public class HttpOverLoopback {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/echo", exchange -> {
            byte[] body = (exchange.getRequestMethod() + " " + new String(exchange.getRequestBody().readAllBytes())).getBytes();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        URI echo = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/echo");
        for (URI uri : new URI[] {echo, echo.resolve("/other"), echo}) {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
            int status = connection.getResponseCode();
            System.out.println(status + " " + (status == 200 ? new String(connection.getInputStream().readAllBytes()) : ""));
        }
        HttpClient client = HttpClient.newHttpClient();
        for (String text : new String[] {"short", "long".repeat(20000)}) {
            HttpRequest request = HttpRequest.newBuilder(echo).POST(HttpRequest.BodyPublishers.ofString(text)).build();
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            System.out.println(response.statusCode() + " " + response.body().length() + " " + response.body().substring(0, 10));
        }
        server.stop(0);
    }
}
