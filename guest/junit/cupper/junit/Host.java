package cupper.junit;

/** What the runner needs of the machine. */
final class Host {
    private Host() {}

    /** Tells the command something that outlives backtracking; src/cli/junit/search.h lists the kinds. */
    static native void note(String kind, String owner, String id, String text);

    /** One part of the {@link Selection}. */
    static native String part(int index);

    /** The jar of this class holds the user's own code. */
    static native void addToApplication(String className);

    /** Whether other paths may have gone another way by now. */
    static native boolean isPastOrigin();

    /** How many choices the path of a listing has made, and how many threads it has started if that is asked too. */
    static native int choicesMade(boolean withThreads);

    /** In an analysis, this is the error and never returns, unless the exception is allowed. */
    static native void fail(Throwable failure);

    /** Whether the class has an annotation whose descriptor fits one of the patterns, in which * is any text. */
    static native boolean isAnnotated(Class<?> type, String[] patterns);

    /** The names of the methods with such an annotation that {@code owner} has from {@code declarer}. */
    static native String[] annotatedMethods(Class<?> owner, Class<?> declarer, String[] patterns);

    /** The descriptors of the annotations on the class and on its methods. */
    static native String[] annotationsIn(Class<?> type);
}
