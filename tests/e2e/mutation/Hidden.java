import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;
import java.util.zip.Deflater;

/** Programs whose branches the solver cannot see, since their input has been through a native. */
public final class Hidden {
    private static final Map<String, Integer> TARIFFS = new HashMap<>();
    private static Scanner console;
    private static int[] squares;
    private static int calls;

    static {
        for (int i = 0; i < 40; i++) TARIFFS.put("zone-" + Integer.toString(i * 7919, 36), i);
    }

    private Hidden() {}

    /** Gives the same bytes without their terms: they are stored as they are, after a header of five. */
    static byte[] laundered(byte[] bytes) {
        Deflater deflater = new Deflater(Deflater.NO_COMPRESSION, true);
        deflater.setInput(bytes);
        deflater.finish();
        byte[] stored = new byte[bytes.length + 64];
        deflater.deflate(stored);
        deflater.end();
        return java.util.Arrays.copyOfRange(stored, 5, 5 + bytes.length);
    }

    /** Costly the first time, so that keeping the state after a run pays. */
    static void setUp() {
        if (squares != null) return;
        squares = new int[20000];
        for (int i = 0; i < squares.length; i++) squares[i] = i * i;
    }

    static boolean spells(byte[] bytes) {
        return bytes.length > 3 && bytes[0] == 'd' && bytes[1] == 'e' && bytes[2] == 'e' && bytes[3] == 'p';
    }

    static byte[] line() {
        if (console == null) console = new Scanner(System.in, "ISO-8859-1");
        return console.hasNextLine() ? console.nextLine().getBytes() : new byte[0];
    }

    public static void main(String[] arguments) throws Exception {
        byte[] bytes = laundered(switch (arguments[1]) {
            case "stdin" -> System.in.readAllBytes();
            case "scanner" -> line();
            case "argument" -> arguments[2].getBytes("ISO-8859-1");
            default -> Files.readAllBytes(Path.of(arguments[2]));
        });
        setUp();
        if (fails(arguments[0], bytes)) throw new IllegalStateException();
    }

    static boolean fails(String way, byte[] bytes) throws IOException, InterruptedException {
        String text = new String(bytes, "ISO-8859-1");
        switch (way) {
            case "bytes": return spells(bytes);
            case "long": return bytes.length >= 8 && java.nio.ByteBuffer.wrap(bytes).getLong() == 0x1badc0de0ddba115L + squares[3];
            case "key": return TARIFFS.getOrDefault(text, 0) == 31;
            case "second-call": return ++calls > 1 && bytes.length > 0 && bytes[0] > 9;
            case "two-ways":
                if (++calls > 1 && spells(bytes)) throw new UnsupportedOperationException();
                return spells(bytes);
            case "exit": if (!spells(bytes)) System.exit(2); return true;
            case "array": return spells(bytes) && new long[400_000_000].length == 0;
            case "hang": while (spells(bytes)) squares[0] = 0; return false;
            case "thread": return spells(bytes) && losesUpdate();
            default: throw new IllegalArgumentException(way);
        }
    }

    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> calls++);
        other.start();
        calls++;
        other.join();
        return calls == 1;
    }
}
