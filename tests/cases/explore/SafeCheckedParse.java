// mode: explore
// input: args 1 2
// expect: ok
// A divisor that is checked first, for every text of two characters.
public class SafeCheckedParse {
    public static void main(String[] args) throws Exception {
        try {
            int parts = Integer.parseInt(args[0]);
            if (parts > 0) assert 100 / parts >= 1;
        } catch (NumberFormatException notANumber) {
            return;
        }
    }
}
