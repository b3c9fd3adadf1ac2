/** Runs long enough to be suspected of hanging, and makes so much garbage that its input is moved again and again. */
public final class Churn {
    private Churn() {}

    public static void main(String[] arguments) throws Exception {
        byte[] bytes = System.in.readAllBytes();
        long total = 0;
        for (int i = 0; i < 300; i++) {
            total += new byte[400000 + i].length;
            for (int j = 0; j < 50; j++) bytes = bytes.clone();
        }
        if (total > 0 && bytes[0] == 42) throw new IllegalStateException();
    }
}
