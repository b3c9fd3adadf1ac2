// mode: explore
// input: stdin 4
// expect: ok
// Writes and reads at symbolic indexes.
public class SafeRingBuffer {
    public static void main(String[] args) throws Exception {
        byte[] in = System.in.readNBytes(4);
        int[] ring = new int[8];
        ring[Math.floorMod(in[0], 8)] = in[1];
        ring[in[2] & 7] += 1;
        assert ring[in[3] & 7] <= Math.max(in[1], 0) + 1;
    }
}
