// mode: explore
// input: stdin 4
// expect: incomplete an array of more than
// Arrays too large to try leave the verdict open.
import java.io.DataInputStream;

public class HugeArrayIsNoProof {
    public static void main(String[] args) throws Exception {
        int size = new DataInputStream(System.in).readInt();
        if (size >= 0) assert new byte[size].length == size;
    }
}
