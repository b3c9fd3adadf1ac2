import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.bcel.classfile.ClassFormatException;
import org.apache.bcel.classfile.ClassParser;
import org.apache.bcel.classfile.Method;

/** Parses a class file with BCEL, and disassembles its methods. */
public final class BcelTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            for (Method method : new ClassParser(new ByteArrayInputStream(input), "Input.class").parse().getMethods()) {
                method.toString();
                if (method.getCode() != null) method.getCode().toString();
            }
        } catch (IOException | ClassFormatException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
