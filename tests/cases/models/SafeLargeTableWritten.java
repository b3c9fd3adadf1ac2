// mode: explore
// input: stdin 2
// expect: ok
// A store at a symbolic index changes that element alone.
public class SafeLargeTableWritten {
    public static void main(String[] args) throws Exception {
        short[] counts = new short[4000];
        int index = System.in.read() << 8 | System.in.read();
        if (index >= counts.length - 1) return;
        counts[index] = -7;
        assert counts[index] == -7 && counts[index + 1] == 0;
        assert (counts[3210] != 0) == (index == 3210);
    }
}
