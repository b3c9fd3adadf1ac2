// mode: explore
// input: stdin 2
// expect: exception java.lang.AssertionError
// Boxes of equal small values are one object, and larger ones are not.
public class BoxIdentity {
    public static void main(String[] args) throws Exception {
        int value = System.in.read();
        Integer first = value, second = value;
        assert first == second;
    }
}
