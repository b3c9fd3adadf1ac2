// mode: explore
// input: args 1 4
// expect: exception java.lang.AssertionError
// Double.parseDouble on symbolic text.
public class DecimalText {
    public static void main(String[] args) throws Exception {
        try {
            double share = Double.parseDouble(args[0]);
            assert share <= 2 || share >= 3;
        } catch (NumberFormatException notANumber) {
            return;
        }
    }
}
