// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker defines a class that is not on the class path, and may do so before main asks for it.
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;

public class LoaderFindsWhatLookupDefines {
    static class Old {}

    public static void main(String[] args) throws Exception {
        InputStream file = ClassLoader.getSystemResourceAsStream("LoaderFindsWhatLookupDefines$Old.class");
        byte[] code = new String(file.readAllBytes(), ISO_8859_1).replace("$Old", "$New").getBytes(ISO_8859_1);
        new Thread(() -> {
            try {
                MethodHandles.lookup().defineClass(code);
            } catch (IllegalAccessException impossible) {
                throw new InternalError(impossible);
            }
        }).start();
        try {
            Class.forName("LoaderFindsWhatLookupDefines$New");
        } catch (ClassNotFoundException notYet) {
            return;
        }
        assert false;
    }
}
