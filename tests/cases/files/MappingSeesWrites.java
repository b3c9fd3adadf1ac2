// mode: run
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;

public class MappingSeesWrites {
    public static void main(String[] args) throws IOException {
        Path path = Files.writeString(Files.createTempFile("mapped", null), "-".repeat(5000));
        Path other = Files.createTempFile("other", null);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            ByteBuffer view = file.getChannel().map(FileChannel.MapMode.READ_ONLY, 4098, 10);
            file.seek(4095);
            file.write("abcde".getBytes());
            file.getChannel().write(ByteBuffer.wrap("vwxyz".getBytes()), 4105);
            Files.writeString(other, "!".repeat(5000));
            System.out.println(StandardCharsets.US_ASCII.decode(view));
        }
        Files.delete(path);
        Files.delete(other);
    }
}
