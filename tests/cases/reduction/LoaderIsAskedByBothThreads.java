// mode: check
// grade: basic
// expect: exception java.lang.LinkageError
// The machine asks a parallel capable loader without a lock.
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class LoaderIsAskedByBothThreads {
    public static class Outer implements Runnable {
        public void run() {
            new Inner();
        }
    }

    public static class Inner {}

    static class Loader extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        final Map<String, byte[]> code = new HashMap<>();

        Loader() throws IOException {
            for (String name : List.of("LoaderIsAskedByBothThreads$Outer", "LoaderIsAskedByBothThreads$Inner")) {
                code.put(name, getResourceAsStream(name + ".class").readAllBytes());
            }
        }

        Class<?> own(String name) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code.get(name), 0, code.get(name).length);
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            return code.containsKey(name) ? own(name) : super.loadClass(name);
        }
    }

    public static void main(String[] args) throws Exception {
        Loader loader = new Loader();
        Runnable task = (Runnable) loader.own("LoaderIsAskedByBothThreads$Outer").getConstructor().newInstance();
        new Thread(task).start();
        task.run();
    }
}
