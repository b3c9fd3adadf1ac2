package java.lang;

/** The parts of loading, initialising and copying that call Java code, or that other threads may interleave with. */
final class VmLinker {
    private VmLinker() {}

    /** Steps 7 to 12 of JLS 12.4.2, for a class that this thread has claimed. */
    static void initialise(Class<?> type) throws Throwable {
        try {
            int index = 0;
            while (initialisePrerequisite(type, index)) {
                index++;
            }
        } catch (Throwable failure) {
            finish(type, summary(failure));
            throw failure;
        }
        try {
            runInitialiser(type);
        } catch (Throwable failure) {
            finish(type, summary(failure));
            throw failure instanceof Error ? failure : new ExceptionInInitializerError(failure);
        }
        finish(type, null);
    }

    /** What later uses of the class get as the cause of their error. */
    private static Throwable summary(Throwable failure) {
        try {
            String message = failure.getMessage();
            Throwable summary = new ExceptionInInitializerError("Exception " + failure.getClass().getName()
                    + (message == null ? "" : ": " + message) + " [in thread \"" + Thread.currentThread().getName()
                    + "\"]");
            summary.setStackTrace(failure.getStackTrace());
            return summary;
        } catch (Throwable again) {
            return failure;
        }
    }

    /** As in HotSpot, a loader that is not parallel capable is asked under its own lock, and so only once. */
    static void load(ClassLoader loader, String name, boolean byName, boolean isParallel)
            throws ClassNotFoundException {
        if (isParallel) {
            ask(loader, name, byName);
            return;
        }
        synchronized (loader) {
            if (loader.findLoadedClass(name) == null) {
                ask(loader, name, byName);
            }
        }
    }

    /** Asks a loader of the program's for a class, and records the answer. */
    private static void ask(ClassLoader loader, String name, boolean byName) throws ClassNotFoundException {
        try {
            Class<?> found = loader.loadClass(name);
            if (found == null || !found.getName().equals(name)) {
                throw new ClassNotFoundException(name);
            }
            record(loader, found);
        } catch (ClassNotFoundException missing) {
            if (byName) {
                throw missing;
            }
            NoClassDefFoundError error = new NoClassDefFoundError(name.replace('.', '/'));
            error.initCause(missing);
            throw error;
        }
    }

    /** A class whose host cannot be loaded is a nest of its own (JVMS 5.4.4). */
    static void loadNestHost(Class<?> member, ClassLoader loader, String name) {
        try {
            load(loader, name, true, loader.isRegisteredAsParallelCapable());
        } catch (Exception | LinkageError failure) {
            giveUpNestHost(member);
        }
    }

    /** Which classes are loaded is no part of the state, so all of the base module counts as loaded. */
    static String[] bootPackages() {
        return Object.class.getModule().getPackages().stream().map(name -> name.replace('.', '/')).toArray(String[]::new);
    }

    /** Object.clone, for an object that other threads may be writing. */
    static Object copy(Object original) {
        Object copy = blank(original);
        fill(original, copy);
        return copy;
    }

    static Class<?> initialised(Class<?> type) {
        ensureInitialised(type);
        return type;
    }

    static native void ensureInitialised(Class<?> type);

    private static native boolean initialisePrerequisite(Class<?> type, int index);

    private static native void runInitialiser(Class<?> type);

    private static native void finish(Class<?> type, Throwable failure);

    private static native void record(ClassLoader loader, Class<?> type);

    private static native void giveUpNestHost(Class<?> member);

    private static native Object blank(Object original);

    private static native void fill(Object original, Object copy);
}
