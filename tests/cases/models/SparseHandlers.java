// mode: explore
// input: stdin 3
// expect: exception java.lang.IllegalStateException
// One of three million references is not null.
public class SparseHandlers {
    public static void main(String[] args) throws Exception {
        Runnable[] handlers = new Runnable[3_000_000];
        handlers[2_654_321] = () -> {
            throw new IllegalStateException();
        };
        int code = System.in.read() << 16 | System.in.read() << 8 | System.in.read();
        if (code < handlers.length && handlers[code] != null) handlers[code].run();
    }
}
