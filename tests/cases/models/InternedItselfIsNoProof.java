// mode: explore
// input: stdin 2
// expect: incomplete intern gives back its own string
// A JVM keeps the first string of a text that it does not know.
public class InternedItselfIsNoProof {
    public static void main(String[] args) throws Exception {
        String text = new String(System.in.readNBytes(2), "ISO-8859-1");
        assert text.intern() != text;
    }
}
