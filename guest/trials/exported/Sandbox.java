package cupper.trials;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads a copy of the program, with its libraries, in which no method that may reach outside can run. */
public final class Sandbox extends URLClassLoader {
    private static final int FUEL_FOR_INITIALISERS = 100_000;

    /** How many more calls of its own methods the program may make for this input. */
    static volatile int fuel;

    static volatile boolean hasRunDry;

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

    /** The program calls this first in a harmless method. Most loops that do not end come by here. */
    public static void count() {
        if (--fuel >= 0) return;
        if (isInitialising(new Throwable().getStackTrace())) {
            fuel = FUEL_FOR_INITIALISERS;
            return;
        }
        hasRunDry = true;
        throw new InternalError("an input takes too long");
    }

    /** This in one that may change what is outside. */
    public static void refuse() {
        refuse(new Throwable().getStackTrace());
    }

    /** And this in one that may read from there, or run code by its name. */
    public static void refuseAfterStart() {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        if (!isInitialising(stack)) refuse(stack);
    }

    private static boolean isInitialising(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getMethodName().equals("<clinit>")) return true;
        }
        return false;
    }

    private static void refuse(StackTraceElement[] stack) {
        Program.refused =
                stack[1].getClassName() + "." + stack[1].getMethodName() + ", which may reach outside the JVM,";
        throw new LinkageError(Program.refused);
    }
}
