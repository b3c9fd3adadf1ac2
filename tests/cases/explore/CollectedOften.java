// mode: explore
// input: stdin 2
// expect: ok
// Shadows follow their objects through collections, and come back when a path is undone.
public class CollectedOften {
    public static void main(String[] args) throws Exception {
        byte[] in = System.in.readAllBytes();
        for (int round = 0; round < 6; round++) {
            for (int i = 0; i < 200 << round; i++) in = in.clone();
            System.gc();
            if (in[0] == round) break;
        }
        assert (in[0] ^ in[1]) != 0 || in[0] == in[1];
    }
}
