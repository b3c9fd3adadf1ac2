// mode: explore
// input: args 2 5
// expect: exception java.lang.IllegalStateException
// Interned text is the same object as a literal, and as other interned text.
public class InternedIsLiteral {
    public static void main(String[] args) throws Exception {
        String first = args[0].intern(), second = args[1].intern();
        if (first == "admin" && second == first) throw new IllegalStateException();
    }
}
