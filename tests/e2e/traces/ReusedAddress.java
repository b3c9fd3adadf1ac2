import java.util.concurrent.atomic.AtomicReference;

public class ReusedAddress {
    static final AtomicReference<Object> latest = new AtomicReference<>();

    // So large that each one takes a collection, and then lies where the one before lay.
    static void publish() {
        latest.set(new byte[40 << 20]);
        latest.set(null);
    }

    public static void main(String[] args) throws Exception {
        Thread reader = new Thread(() -> latest.get());
        reader.start();
        reader.join();
        for (int i = 0; i < 4; i++) publish();
        throw new AssertionError();
    }
}
