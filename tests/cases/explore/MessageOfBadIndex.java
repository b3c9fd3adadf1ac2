// mode: explore
// input: stdin 1
// expect: exception java.lang.AssertionError
// The machine's own message spells out the input.
public class MessageOfBadIndex {
    public static void main(String[] args) throws Exception {
        try {
            System.out.println((new int[2])[System.in.read()]);
        } catch (ArrayIndexOutOfBoundsException outside) {
            assert !outside.getMessage().contains("77");
        }
    }
}
