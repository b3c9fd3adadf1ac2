import java.io.FileInputStream;
import java.io.IOException;

/** Prints the profile of the user whom the argument names. */
public class Users {
    public static void main(String[] args) throws IOException {
        try (FileInputStream profile = new FileInputStream("profiles/" + args[0] + ".txt")) {
            profile.transferTo(System.out);
        }
    }
}
