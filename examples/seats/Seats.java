import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;

/** Reads a booking: the tag SEAT, then the first and last seat. It has two bugs. */
public class Seats {
    static final int RESERVED = 4096;

    static int pricePerSeat(int first, int last) {
        if (first < 1 || last < first) throw new IllegalArgumentException("no such range");
        return 900_000 / (last - first + 1 - RESERVED);
    }

    public static void main(String[] args) throws IOException {
        try (DataInputStream in = new DataInputStream(new FileInputStream(args[0]))) {
            if (in.readInt() != 0x53454154) return;
            int first = in.readShort(), last = in.readShort();
            boolean[] taken = new boolean[last - first];
            if (first > 0) System.out.println(taken.length + " seats at " + pricePerSeat(first, last));
        }
    }
}
