// mode: explore
// input: args 2 3
// expect: ok
// Interned strings are the same exactly if they are equal, and a copy is never one of them.
public class SafeInternedIdentity {
    public static void main(String[] args) throws Exception {
        String first = args[0].intern(), second = args[1].intern();
        assert (first == second) == args[0].equals(args[1]);
        assert (first == "ab") == args[0].equals("ab");
        assert first.intern() == first && new String(args[0]) != first;
    }
}
