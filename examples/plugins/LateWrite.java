import java.io.IOException;
import java.io.StringWriter;

/** A StringWriter accepts text after close, so only a property can tell that main does not wait for the worker. */
public class LateWrite {
    public static void main(String[] args) throws IOException, InterruptedException {
        StringWriter log = new StringWriter();
        Thread worker = new Thread(() -> log.write("done"));
        worker.start();
        if (args.length > 0) {
            worker.join();
        }
        log.close();
    }
}
