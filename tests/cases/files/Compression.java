// mode: run
// Checksums, raw streams with dictionaries and changing levels, gzip and zip.
import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.zip.*;

public class Compression {
    static final byte[] TEXT = "the quick brown fox jumps over the lazy dog; ".repeat(300).getBytes();

    static ByteBuffer direct(byte[] bytes, int length) {
        return ByteBuffer.allocateDirect(length).put(bytes, 0, length).flip();
    }

    public static void main(String[] args) throws Exception {
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(7);
            sum.update(TEXT, 3, 100);
            sum.update(direct(TEXT, 50).position(5));
            System.out.println(sum.getValue());
        }

        Deflater deflater = new Deflater(1);
        byte[] packed = new byte[TEXT.length];
        deflater.setDictionary(TEXT, 0, 45);
        deflater.setInput(TEXT, 0, 5000);
        int size = deflater.deflate(packed, 0, packed.length, Deflater.SYNC_FLUSH);
        deflater.setLevel(9);
        deflater.setInput(TEXT, 5000, TEXT.length - 5000);
        deflater.finish();
        while (!deflater.finished()) {
            size += deflater.deflate(packed, size, 7);
        }
        System.out.println(deflater.getAdler() + " " + deflater.getBytesRead());
        deflater.end();

        Inflater inflater = new Inflater();
        ByteBuffer plain = ByteBuffer.allocateDirect(TEXT.length);
        inflater.setInput(direct(packed, size));
        System.out.println(inflater.inflate(plain) + " " + inflater.needsDictionary());
        inflater.setDictionary(direct(TEXT, 45));
        System.out.println(inflater.inflate(plain) + " " + inflater.finished() + " " + plain.flip().equals(ByteBuffer.wrap(TEXT)));
        inflater.reset();
        inflater.setInput(TEXT);
        try {
            inflater.inflate(packed);
        } catch (DataFormatException failure) {
            System.out.println(failure + " " + inflater.getBytesRead());
        }

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(TEXT);
        }
        System.out.println(Arrays.equals(TEXT, new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes()));

        File file = File.createTempFile("case", ".zip");
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(file))) {
            for (int length : new int[] {0, 10, 9000}) {
                out.putNextEntry(new ZipEntry("entry" + length));
                out.write(TEXT, 0, length);
            }
        }
        try (ZipFile zip = new ZipFile(file)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                System.out.println(entry + " " + entry.getCrc() + " " + Arrays.hashCode(zip.getInputStream(entry).readAllBytes()));
            }
        }
        System.out.println(file.delete());
    }
}
