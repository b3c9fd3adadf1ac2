package cupper.junit;

/** What the runner needs of the machine. */
final class Host {
    private Host() {}

    /** Tells the command something that outlives backtracking; src/cli/junit/search.h lists the kinds. */
    static native void note(String kind, String owner, String id, String text);

    /** In an analysis, this is the error and never returns, unless the exception is allowed. */
    static native void fail(Throwable failure);

    /** Whether the class has an annotation whose descriptor fits one of the patterns, in which * is any text. */
    static native boolean isAnnotated(Class<?> type, String[] patterns);

    /** The names of the methods with such an annotation that {@code owner} has from {@code declarer}. */
    static native String[] annotatedMethods(Class<?> owner, Class<?> declarer, String[] patterns);

    /** The descriptors of the annotations on the class and on its methods. */
    static native String[] annotationsIn(Class<?> type);
}
