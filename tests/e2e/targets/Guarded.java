import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;

/** Targets behind guards that only mutation passes. */
public class Guarded {
    enum Lock { OPEN, SHUT, BOLTED }

    public static class SetsUpOnce {
        private static boolean isOpen;

        public static void fuzzerInitialize() {
            if (isOpen) throw new IllegalMonitorStateException();
            isOpen = true;
            Hidden.setUp();
        }

        public static void fuzzerTestOneInput(byte[] data) {
            if (Hidden.spells(Hidden.laundered(data))) throw new IllegalStateException();
        }

        public static void fuzzerTearDown() {}
    }

    @FuzzTest
    void worded(byte[] data) {
        byte[] start = Hidden.laundered(Arrays.copyOf(data, 8));
        if (Arrays.hashCode(start) == Arrays.hashCode(new byte[] {1, 22, -3, 44, -5, 66, -7, 88})) {
            throw new IllegalStateException();
        }
    }

    @FuzzTest
    void chosen(Lock outer, Lock inner, String key) {
        Hidden.setUp();
        if (Hidden.spells(Hidden.laundered(key.getBytes())) && outer == Lock.BOLTED && inner == Lock.SHUT) {
            throw new IllegalStateException();
        }
    }

    @FuzzTest
    void lists(FuzzedDataProvider data) {
        if (Hidden.spells(Hidden.laundered(data.consumeBytes(4)))) {
            new File("store/" + data.consumeRemainingAsAsciiString()).list();
        }
    }

    @FuzzTest
    void creates(byte[] data) throws IOException {
        if (data.length != 1) return;
        new File("made" + data.length).createNewFile();
        if (data[0] == 7) throw new IllegalStateException();
    }

    @FuzzTest
    void spools(byte[] data) throws IOException {
        File.createTempFile("spool", null).delete();
        Files.delete(Files.createTempFile("spool", null));
        throw new IllegalStateException();
    }

    @FuzzTest
    void twice(int[] from, int[] to) {
        assert from != to;
    }
}
