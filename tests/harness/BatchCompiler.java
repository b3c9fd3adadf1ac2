import java.nio.file.Files;
import java.nio.file.Path;
import java.io.OutputStream;
import javax.tools.ToolProvider;

/** Compiles many cases apart from each other in one JVM. The arguments are triples: source, class path, folder. */
public final class BatchCompiler {
    private BatchCompiler() {}

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 3) {
            Path complaints = Path.of(args[i + 2], "javac.txt");
            int status;
            try (OutputStream log = Files.newOutputStream(complaints)) {
                status = ToolProvider.getSystemJavaCompiler().run(null, log, log, "-g", "-nowarn", "-proc:none",
                        "-encoding", "UTF-8", "-cp", args[i + 1], "-d", args[i + 2], args[i]);
            }
            if (status == 0) {
                Files.delete(complaints);
            }
        }
    }
}
