import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The first argument names a way to put the second into a command. */
public class Commands {
    static void start(String... words) throws IOException {
        new ProcessBuilder(words).start();
    }

    public static void main(String[] args) throws IOException {
        String text = args[0].equals("file") ? new String(Files.readAllBytes(Path.of(args[1]))) : args[1];
        if (!args[0].equals("file") && text.indexOf(0) >= 0) return;
        switch (args[0]) {
            case "program" -> start(text, "--version");
            case "word", "file" -> start("/bin/sh", "-c", "echo " + text);
            case "single" -> start("env", "bash", "-ec", "echo '" + text + "'");
            case "double" -> start("sh", "-c", "echo \"" + text.replace("\"", "").replace("\\", "") + "\"");
            case "first" -> start("sh", "-c", "cd /; '" + text.replace("'", "") + "' --version");
            case "line" -> Runtime.getRuntime().exec("echo " + text);
            case "argument" -> start("echo", text);
            case "parameter" -> start("sh", "-c", "echo \"$1\"", "sh", text);
            case "quoted" -> start("sh", "-c", "echo '" + text.replace("'", "'\\''") + "'");
            case "letters" -> {
                if (text.chars().allMatch(each -> each >= 'a' && each <= 'z')) start("sh", "-c", "echo `date` " + text);
            }
            case "listed" -> {
                if (text.equals("ls") || text.equals("a|b")) start("sh", "-c", text);
            }
            default -> throw new AssertionError(args[0]);
        }
    }
}
