package cupper.junit;

/** What the runner needs of the machine. */
final class Host {
    private Host() {}

    /** Tells the command something that outlives backtracking; src/cli/junit/search.h lists the kinds. */
    static native void note(String kind, String owner, String id, String text);

    /** In an analysis, this is the error, and never returns. */
    static native void fail(Throwable failure);
}
