package sun.nio.fs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** Natives of the file system that make several system calls, between which threads may switch. */
final class VmFileSystem {
    private static final int CHUNK = 16384;

    private VmFileSystem() {}

    static int copy(int target, int source, long addressOfCancellation) throws UnixException {
        Unsafe unsafe = Unsafe.getUnsafe();
        long buffer = unsafe.allocateMemory(CHUNK);
        try {
            for (int count; (count = UnixNativeDispatcher.read(source, buffer, CHUNK)) > 0; ) {
                for (int done = 0; done < count; ) {
                    done += UnixNativeDispatcher.write(target, buffer + done, count - done);
                }
            }
            return 0;
        } finally {
            unsafe.freeMemory(buffer);
        }
    }

    /** As in the JDK, a table that cannot be read is empty. */
    static List<UnixMountEntry> mounts(LinuxFileSystem system, String table) {
        List<UnixMountEntry> entries = new ArrayList<>();
        try {
            for (String line : Files.readAllLines(system.getPath(table), StandardCharsets.ISO_8859_1)) {
                String[] words = line.split(" ");
                if (words.length >= 4) {
                    entries.add(mount(words));
                }
            }
        } catch (IOException unreadable) {
            entries.clear();
        }
        return entries;
    }

    private static UnixMountEntry mount(String[] words) {
        Unsafe unsafe = Unsafe.getUnsafe();
        UnixMountEntry entry = new UnixMountEntry();
        String[] fields = {"name", "dir", "fstype", "opts"};
        for (int i = 0; i < fields.length; i++) {
            unsafe.putReference(entry, unsafe.objectFieldOffset(UnixMountEntry.class, fields[i]),
                    words[i].translateEscapes().getBytes(StandardCharsets.ISO_8859_1));
        }
        return entry;
    }

    /** Later releases bring a buffer for a file that seems empty. */
    static void copyThrough(int target, int source, long buffer, int size, long addressOfCancellation)
            throws UnixException {
        copy(target, source, addressOfCancellation);
    }
}
