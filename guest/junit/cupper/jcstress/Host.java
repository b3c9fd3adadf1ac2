package cupper.jcstress;

/** What the driver needs of the machine. An outcome's declaration is a number from {@link #declare}, or -1 for none. */
final class Host {
    private Host() {}

    /** Names the test's class, whose jar holds the user's own code. */
    static native void begin(String className);

    /** Ends the search, since the test is malformed. It never returns. */
    static native void refuse(String reason);

    /** Tells the command of one {@code @Outcome}. */
    static native void declare(int declaration, String[] ids, String expect, String description);

    /** The outcome of a path that deadlocks or hangs in {@link Driver#awaitSignalled}. */
    static native void expectStale(String outcome, int declaration, boolean isError);

    /** Ends the path, and with it any thread that the actors have left running. It never returns. */
    static native void conclude(String outcome, int declaration, boolean isError);
}
