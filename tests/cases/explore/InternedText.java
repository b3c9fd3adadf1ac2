// mode: explore
// input: args 1 2
// expect: exception java.lang.AssertionError
// A native that has no model does not hide a path.
public class InternedText {
    public static void main(String[] args) throws Exception {
        if (args[0].length() == 1 && args[0].charAt(0) < 128) assert args[0].intern() != "q";
    }
}
