// mode: check
// expect: exception java.nio.file.FileAlreadyExistsException|java.io.UncheckedIOException
import java.io.*;
import java.nio.file.*;

public class CheckThenCreate {
    static void prepare() {
        try {
            if (!Files.exists(Path.of("spool"))) Files.createDirectory(Path.of("spool"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static void main(String[] args) {
        new Thread(CheckThenCreate::prepare).start();
        prepare();
    }
}
