// mode: explore
// input: stdin 10
// expect: exception java.lang.ArithmeticException
// readLine, split, trim, equalsIgnoreCase and parseInt.
import java.io.BufferedReader;
import java.io.InputStreamReader;

public class SplitSetting {
    public static void main(String[] args) throws Exception {
        String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        String[] parts = line.split("=");
        if (parts.length != 2 || !parts[0].trim().equalsIgnoreCase("rate")) return;
        try {
            System.out.println(1000 / (Integer.parseInt(parts[1].trim()) - 750));
        } catch (NumberFormatException notANumber) {
            return;
        }
    }
}
