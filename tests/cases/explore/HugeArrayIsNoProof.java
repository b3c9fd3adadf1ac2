// mode: explore
// input: stdin 4
// expect: incomplete an array of more than
// Arrays that are too large to try, but may fit, leave the verdict open.
import java.io.DataInputStream;

public class HugeArrayIsNoProof {
    public static void main(String[] args) throws Exception {
        int size = new DataInputStream(System.in).readInt();
        if (size >= 0 && size < 1 << 30) assert new byte[size].length == size;
    }
}
