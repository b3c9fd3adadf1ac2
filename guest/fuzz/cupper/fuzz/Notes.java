package cupper.fuzz;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** What the survey tells explore/targets/survey.c, on standard output: a letter, a length, and as many bytes. */
final class Notes {
    static final char MISTAKE = 'M', UNSUPPORTED = 'U', WARNING = '!', NAME = 'N', METHOD = 'P', STAGE = 'S';
    static final char SEED = 'B', SEED_FILE = 'F', LEAST_SIZE = 'L', WORD = 'W', DICTIONARY = 'D', END = 'E';
    static final char CONSTRAINED = 'C';

    private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);

    private Notes() {}

    static void write(char kind, byte[] content) throws IOException {
        ByteBuffer note = ByteBuffer.allocate(1 + Integer.BYTES + content.length);
        OUTPUT.write(note.put((byte) kind).putInt(content.length).put(content).array());
    }

    static void write(char kind, String text) throws IOException {
        write(kind, text.getBytes(StandardCharsets.UTF_8));
    }
}
