public class Spaces {
    static String text, lengthy;
    public static void main(String[] a) throws Exception {
        Thread t = new Thread(() -> { text = " a  b\t\"c\"\\\n\u00a0\ud800"; lengthy = "😀".repeat(150); });
        t.start(); t.join();
        assert text == lengthy : "x\ty";
    }
}
