// mode: explore
// input: args 1 7
// expect: exception java.lang.AssertionError
// A regular expression, substring and a radix.
public class HexColour {
    public static void main(String[] args) throws Exception {
        if (args[0].matches("#[0-9a-f]{6}")) assert Integer.parseInt(args[0].substring(1), 16) != 0xc0ffee;
    }
}
