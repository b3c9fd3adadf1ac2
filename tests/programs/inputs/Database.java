import java.nio.file.*;
import java.sql.*;

/** Runs a file of SQL, one statement a line, on a database on disk. */
public class Database {
    static void execute(Connection connection, String line) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(line.replace("REPEAT ", ""))) {
            for (int i = 1; line.startsWith("REPEAT") && i < 300; i++) {
                for (int parameter = 1; parameter <= 3; parameter++) {
                    statement.setInt(parameter, i);
                }
                statement.executeUpdate();
            }
            if (line.startsWith("REPEAT") || !statement.execute()) {
                return;
            }
            for (ResultSet rows = statement.getResultSet(); rows.next(); System.out.println()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    System.out.print(rows.getString(column) + " ");
                }
            }
        } catch (SQLIntegrityConstraintViolationException refused) {
            System.out.println("refused: " + refused.getSQLState());
        }
    }

    public static void main(String[] args) throws Exception {
        Connection connection = DriverManager.getConnection(args[0], "SA", "");
        for (String line : Files.readAllLines(Path.of(args[1]))) {
            if (line.equals("REOPEN")) {
                connection.close();
                connection = DriverManager.getConnection(args[0], "SA", "");
            } else {
                execute(connection, line);
            }
        }
        connection.close();
    }
}
