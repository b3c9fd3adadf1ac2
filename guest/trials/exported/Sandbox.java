package cupper.trials;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads a copy of the program, with its libraries, in which no method that may reach outside can run. */
public final class Sandbox extends URLClassLoader {
    Sandbox(URL[] classPath) {
        super(classPath, ClassLoader.getSystemClassLoader().getParent());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Sandbox.class.getName())) return Sandbox.class;
        URL place = findResource(name.replace('.', '/') + ".class");
        if (place == null) throw new ClassNotFoundException(name);
        try (InputStream in = place.openStream()) {
            byte[] bytes = Fencing.fenced(new ClassBytes(in));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException | IndexOutOfBoundsException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    /** The program calls this first in a method that may change what is outside. */
    public static void refuse() {
        refuse(new Throwable().getStackTrace());
    }

    /** And this in one that may read from there, or run code by its name. */
    public static void refuseAfterStart() {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        for (StackTraceElement frame : stack) {
            if (frame.getMethodName().equals("<clinit>")) return;
        }
        refuse(stack);
    }

    private static void refuse(StackTraceElement[] stack) {
        Program.refused = stack[1].getClassName() + "." + stack[1].getMethodName() + ", which may reach outside the JVM,";
        throw new LinkageError(Program.refused);
    }
}
