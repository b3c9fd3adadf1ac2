import java.net.MalformedURLException;
import java.net.URL;

/** The first argument names a way to load a class by the second. */
public class Classes {
    public static void main(String[] args) throws ClassNotFoundException {
        String text = args[1];
        switch (args[0]) {
            case "named" -> Class.forName(text);
            case "loader" -> Classes.class.getClassLoader().loadClass("org." + text.toUpperCase());
            case "internal" -> Class.forName("java.lang." + text);
            case "plugin" -> {
                try {
                    Class.forName("plugins." + text);
                } catch (ClassNotFoundException unknown) {
                    return;
                }
            }
            case "listed" -> {
                if (text.equals("[I") || text.equals("[[J")) Class.forName(text);
            }
            case "chosen" -> Class.forName(text.startsWith("q") ? "java.util.Queue" : "java.util.List");
            case "spelled" -> {
                StringBuilder name = new StringBuilder("x");
                for (char each : text.toCharArray()) name.append(each == 'a' ? "." : each == 'b' ? "y" : "z");
                try {
                    Class.forName(name.toString());
                } catch (ClassNotFoundException unknown) {
                    return;
                }
            }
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
