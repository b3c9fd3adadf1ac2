// mode: explore
// input: stdin 4
// expect: exception java.lang.IllegalStateException
// What is stored at one symbolic index is found at another, and at a constant one.
public class LargeTableWritten {
    public static void main(String[] args) throws Exception {
        boolean[] seen = new boolean[16384];
        seen[(System.in.read() << 8 | System.in.read()) & 16383] = true;
        if (seen[(System.in.read() << 8 | System.in.read()) & 16383] && seen[12345]) throw new IllegalStateException();
    }
}
