/** Has two paths for each byte of its input. One crash is near; the other is on a single path that looks like any. */
public class Wide {
    public static void main(String[] args) throws Exception {
        byte[] in = System.in.readAllBytes();
        long path = 0;
        for (byte each : in) path = 2 * path + (each > 'm' ? 1 : 0);
        int rounds = 0;
        for (int i = 0; i < 3000; i++) rounds += i & 1;
        System.out.println(rounds / (in[0] > 'm' && path % 2 == 0 ? 0 : 1));
        assert args.length == 0 || path != 0b0110100111011;
    }
}
