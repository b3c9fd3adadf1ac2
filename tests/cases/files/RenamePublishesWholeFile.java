// mode: check
// expect: ok
import java.io.*;
import java.nio.file.*;

public class RenamePublishesWholeFile {
    public static void main(String[] args) throws Exception {
        Path inbox = Files.createDirectory(Path.of("inbox"));
        new Thread(() -> {
            try {
                Files.move(Files.writeString(Path.of("draft"), "text"), inbox.resolve("letter"), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }).start();
        for (File letter : inbox.toFile().listFiles()) assert letter.length() == 4;
    }
}
