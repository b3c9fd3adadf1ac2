// mode: check
// expect: exception java.lang.AssertionError
import java.io.*;
import java.nio.file.*;

public class ListingSeesHalfWrittenFile {
    public static void main(String[] args) throws Exception {
        Path inbox = Files.createDirectory(Path.of("inbox"));
        new Thread(() -> {
            try {
                Files.writeString(inbox.resolve("letter"), "text");
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }).start();
        for (File letter : inbox.toFile().listFiles()) assert letter.length() == 4;
    }
}
