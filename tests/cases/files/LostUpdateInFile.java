// mode: check
// expect: exception java.lang.AssertionError
// The threads share nothing but a file.
import java.io.*;

public class LostUpdateInFile {
    static void increment() {
        try (RandomAccessFile file = new RandomAccessFile("counter", "rw")) {
            int count = Math.max(file.read(), 0);
            file.seek(0);
            file.write(count + 1);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(LostUpdateInFile::increment);
        other.start();
        increment();
        other.join();
        assert new FileInputStream("counter").read() == 2;
    }
}
