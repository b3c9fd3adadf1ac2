package java.io;

/** Reads single bytes through an array, so that a symbolic byte keeps its shadow. */
final class VmFiles {
    private VmFiles() {}

    static int readFromStream(FileInputStream stream) throws IOException {
        return read(stream.getFD());
    }

    static int readFromFile(RandomAccessFile file) throws IOException {
        return read(file.getFD());
    }

    private static int read(FileDescriptor descriptor) throws IOException {
        byte[] one = new byte[1];
        return readInto(descriptor, one) == 0 ? -1 : one[0] & 0xff;
    }

    private static native int readInto(FileDescriptor descriptor, byte[] one) throws IOException;
}
