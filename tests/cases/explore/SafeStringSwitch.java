// mode: explore
// input: args 1 3
// expect: ok
// Every short text, those that only share a label's hash included.
public class SafeStringSwitch {
    public static void main(String[] args) throws Exception {
        int size = switch (args[0]) {
            case "Aa", "BB" -> 2;
            case "abc" -> 3;
            default -> args[0].length();
        };
        assert size == args[0].length();
    }
}
