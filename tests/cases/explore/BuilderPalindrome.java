// mode: explore
// input: stdin 6
// expect: exception java.lang.AssertionError
// StringBuilder's append and reverse, and a number turned into text.
public class BuilderPalindrome {
    public static void main(String[] args) throws Exception {
        byte[] in = System.in.readAllBytes();
        StringBuilder text = new StringBuilder().append(in[0] * 100 + in[1]).append((char) (in[2] & 0x7f));
        assert text.length() < 5 || !text.toString().equals(text.reverse().toString());
    }
}
