/** Fails only on characters that are special in Java source. */
public class Quoting {
    public static void main(String[] args) throws Exception {
        if (args[0].equals("\"\\\n\u20ac") && System.in.read() == 0xff) throw new IllegalStateException();
    }
}
