import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The first argument names a way to put the second into a query. */
public class Queries {
    static final String SELECT = "SELECT * FROM users WHERE name = ";

    static <T> T fake(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(Queries.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) ->
            method.getName().equals("prepareStatement") ? fake(PreparedStatement.class) : null));
    }

    static String copied(String text, boolean doubles) {
        StringBuilder copy = new StringBuilder();
        for (char each : text.toCharArray()) {
            if (each == '\'' && doubles) copy.append(each);
            copy.append(each);
        }
        return copy.toString();
    }

    static String without(String text, String banned) {
        for (char each : banned.toCharArray())
            if (text.indexOf(each) >= 0) return "1";
        return text;
    }

    static void executeQuery(String text) {}

    public static void main(String[] args) throws Exception {
        Statement statement = fake(Statement.class);
        Connection connection = fake(Connection.class);
        String text = args[1];
        switch (args[0]) {
            case "literal" -> statement.executeQuery(SELECT + "'" + text + "'");
            case "prepared" -> connection.prepareStatement(SELECT + "'" + text + "' AND id = ?");
            case "batch" -> statement.addBatch("DELETE FROM users WHERE id = " + text);
            case "identifier" -> statement.executeQuery("SELECT \"" + text.replace("'", "''") + "\" FROM users");
            case "compared" -> statement.executeQuery(SELECT + "'" + copied(text, false) + "'");
            case "backslash" -> statement.executeQuery(SELECT + "'" + text.replace("'", "\\'") + "'");
            case "unquoted" -> statement.executeQuery(SELECT + without(text, "'\";`-/"));
            case "comment" -> statement.executeQuery("SELECT 1 /* " + text + " */");
            case "native" -> {
                if (text.length() == 1 && text.charAt(0) <= '@' && text.charAt(0) > '9')
                    statement.executeQuery(SELECT + new java.io.File(text).getCanonicalFile().getName());
            }
            case "decoded" -> statement.executeQuery(SELECT + "'" + text.replace("'", "''").replace("%2", "'") + "'");
            case "spelled" -> {
                StringBuilder decoded = new StringBuilder();
                for (char each : text.toCharArray()) decoded.append(each == 'a' ? " OR " : each == 'b' ? "id" : "1");
                statement.executeQuery(SELECT + decoded);
            }
            case "twice" -> {
                if (text.length() == 1) statement.addBatch(SELECT + text);
                else statement.executeQuery(SELECT + "'" + text + "'");
            }
            case "late" -> {
                statement.executeQuery(SELECT + text.length());
                throw new IllegalStateException();
            }
            case "thread" -> {
                Thread other = new Thread(() -> {
                    try {
                        statement.executeQuery(SELECT + "'" + text + "'");
                    } catch (SQLException failed) {
                        throw new AssertionError(failed);
                    }
                });
                other.start();
            }
            case "escaped" -> statement.executeQuery(SELECT + "'" + text.replace("'", "''") + "'");
            case "doubled" -> statement.executeQuery(SELECT + "'" + copied(text, true) + "'");
            case "digits" -> {
                if (text.chars().allMatch(each -> each >= '0' && each <= '9')) statement.executeQuery(SELECT + text);
            }
            case "binary" -> {
                if (text.chars().allMatch(each -> each == ' ' || each == '0' || each == '1')) statement.executeQuery(SELECT + text);
            }
            case "listed" -> {
                if (List.of("a b", "<", "a,b").contains(text)) statement.executeQuery("SELECT * FROM users ORDER BY " + text);
            }
            case "bound" -> connection.prepareStatement(SELECT + "?").setString(1, text);
            case "namesake" -> executeQuery(SELECT + text);
            default -> throw new AssertionError(args[0]);
        }
    }
}
