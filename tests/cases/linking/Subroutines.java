// mode: run
import java.io.*;

/** Runs a class of version 46 whose subroutines nest, are called from two places, and are left by a throw. */
public class Subroutines extends ClassLoader {
    static final int[] CODE = {
        0xa8, 0, 14,       //  0 jsr outer
        0xa8, 0, 11,       //  3 jsr outer
        0x1a, 0xac,        //  6 return n
        0x57, 0x1a, 0x74, 0xac, // 8 on any exception, return -n
        0, 0,
        0x4c,              // 14 outer: astore_1
        0xa8, 0, 8,        // 15 jsr inner
        0x84, 0, 0xfd,     // 18 n -= 3
        0xa9, 1,           // 21 ret
        0x4d,              // 23 inner: astore_2
        0x10, 60, 0x1a, 0x6c, 0x3b, // 24 n = 60 / n
        0xa9, 2,           // 29 ret
    };

    static byte[] classFile() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        shorts(out, 0, 46, 8);
        for (String text : new String[] {"Old", "java/lang/Object", "run", "(I)I", "Code"}) {
            out.write(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2});
        shorts(out, 0x21, 6, 7, 0, 0, 1, 9, 3, 4, 1, 5, 0, CODE.length + 20, 2, 3, 0, CODE.length);
        for (int code : CODE) out.write(code);
        shorts(out, 1, 14, CODE.length, 8, 0, 0, 0);
        return bytes.toByteArray();
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) out.writeShort(value);
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = classFile();
        var run = new Subroutines().defineClass("Old", bytes, 0, bytes.length).getMethod("run", int.class);
        for (int n : new int[] {0, 1, 7, 20, 100}) System.out.println(run.invoke(null, n));
    }
}
