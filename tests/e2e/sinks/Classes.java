import java.net.MalformedURLException;
import java.net.URL;

/** The first argument names a way to load a class by the second. */
public class Classes {
    public static void main(String[] args) throws ClassNotFoundException {
        String text = args[1];
        switch (args[0]) {
            case "named" -> Class.forName(text);
            case "loader" -> Classes.class.getClassLoader().loadClass("plugins." + text.toUpperCase());
            case "listed" -> {
                if (text.equals("[I") || text.equals("[[J")) Class.forName(text);
            }
            case "chosen" -> Class.forName(text.startsWith("q") ? "java.util.Queue" : "java.util.List");
            case "protocol" -> {
                try {
                    new URL(text, "", "");
                } catch (MalformedURLException unknown) {
                    return;
                }
            }
            default -> throw new AssertionError(args[0]);
        }
    }
}
