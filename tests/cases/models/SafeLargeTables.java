// mode: explore
// input: stdin 2
// expect: ok
// Tables of a few runs, of many and of none hold what they were filled with.
public class SafeLargeTables {
    static int fewRuns(int index) {
        return index / 5000 - 3;
    }

    static long noRuns(int index) {
        return (long) index << 20 ^ index >> 3;
    }

    public static void main(String[] args) throws Exception {
        byte[] few = new byte[65536];
        char[] many = new char[65536];
        long[] none = new long[20000];
        for (int i = 0; i < 65536; i++) {
            few[i] = (byte) fewRuns(i);
            many[i] = (char) (i >> 8);
            if (i < none.length) none[i] = noRuns(i);
        }
        int index = System.in.read() << 8 | System.in.read();
        assert few[index] == fewRuns(index);
        assert many[index] == index >> 8;
        assert index >= none.length || none[index] == noRuns(index);
    }
}
