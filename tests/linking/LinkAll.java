import java.io.File;
import java.util.jar.JarFile;

/** Loads and verifies each class of some jars on the class path, and prints a line for each that cannot be. */
public class LinkAll {
    public static void main(String[] jars) throws Exception {
        for (String jar : jars) {
            int count = 0;
            try (JarFile file = new JarFile(new File(jar))) {
                for (var entries = file.entries(); entries.hasMoreElements();) {
                    String name = entries.nextElement().getName();
                    if (!name.endsWith(".class") || name.startsWith("META-INF/") || name.endsWith("module-info.class")) continue;
                    name = name.substring(0, name.length() - ".class".length()).replace('/', '.');
                    count++;
                    try {
                        // Asking for members links a class, and does not initialise it.
                        Class.forName(name, false, LinkAll.class.getClassLoader()).getConstructors();
                    } catch (LinkageError | ClassNotFoundException | SecurityException failure) {
                        System.out.println(name + " " + failure.getClass().getSimpleName());
                    }
                }
            }
            System.out.println("classes " + count);
        }
    }
}
