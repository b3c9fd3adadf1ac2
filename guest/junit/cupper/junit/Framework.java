package cupper.junit;

/** TestNG, or one version of JUnit. The user's own jars find and run the tests, so every feature keeps its meaning. */
interface Framework {
    /** Notes each test of the class, or only those of {@code method} unless that is empty. Runs none. */
    void list(Class<?> owner, String method, Census census);

    /** Runs the same tests. */
    void runAll(Class<?> owner, String method, Census census, Observer observer);

    /** Runs a test of that kind from {@link Rehearsal}, out of sight of the user's listeners and extensions. */
    void rehearse(String kind);

    /**
     * Asks for the member of the group, and runs it with its set-up and tear-down. The list of tests may differ from
     * path to path, so it notes again those that the listing may have missed.
     */
    void runSelected(Selection group, Observer observer);

    /** Runs the test that a replay file names by the framework's own id, or nothing if it is another framework's. */
    default void runOne(Class<?> owner, String id, Observer observer) {}
}
