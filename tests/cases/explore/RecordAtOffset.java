// mode: explore
// input: file 24
// expect: exception java.lang.IllegalStateException
// RandomAccessFile seeks to where the input says.
import java.io.RandomAccessFile;

public class RecordAtOffset {
    public static void main(String[] args) throws Exception {
        try (RandomAccessFile file = new RandomAccessFile(args[0], "r")) {
            if (file.readShort() != 0x4d5a) return;
            int offset = file.readUnsignedByte();
            if (offset < 9 || offset + 8 > file.length()) return;
            file.seek(offset);
            if (file.readLong() * 3 + offset == 0x1122334455667788L) throw new IllegalStateException();
        }
    }
}
