import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fails if its input has five bytes, which it learns in the way that the first argument names. */
public class Lengths {
    static long length(String way, String name) throws Exception {
        FileInputStream in = new FileInputStream(name);
        switch (way) {
            case "single":
                int count = 0;
                while (in.read() >= 0) count++;
                return count;
            case "block": return in.read(new byte[7]);
            case "all": return Files.readAllBytes(Path.of(name)).length;
            case "available": return in.available();
            case "length": return new File(name).length();
            case "size": return Files.size(Path.of(name));
            case "random": return new RandomAccessFile(name, "r").length();
            case "skip": return in.skip(4) == 4 && in.read() >= 0 && in.read() < 0 ? 5 : 0;
            case "channel": return in.getChannel().read(ByteBuffer.allocate(20), 2) + 2;
            case "map":
                try {
                    in.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, 5);
                } catch (java.io.IOException tooShort) {
                    return 0;
                }
                return in.getChannel().read(ByteBuffer.allocate(1), 5) < 0 ? 5 : 0;
            case "append":
                new FileOutputStream(name, true).write(1);
                return in.readAllBytes().length - 1;
            case "stdin": return System.in.readAllBytes().length;
            case "stdinAvailable": return System.in.available();
            default: throw new IllegalArgumentException(way);
        }
    }

    public static void main(String[] args) throws Exception {
        if (length(args[0], args[1]) == 5) throw new IllegalStateException("five");
    }
}
