// mode: explore
// input: stdin 4
// expect: exception java.lang.AssertionError
// Terms survive a file, reflection and a collection of the heap.
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

public class ThroughAFile {
    public static void main(String[] args) throws Exception {
        Path file = Files.createTempFile("input", ".bin");
        Files.write(file, System.in.readAllBytes());
        Object value = Integer.class.getMethod("reverseBytes", int.class)
                .invoke(null, ByteBuffer.wrap(Files.readAllBytes(file)).getInt());
        Files.delete(file);
        System.gc();
        assert !value.equals(0x01020304);
    }
}
