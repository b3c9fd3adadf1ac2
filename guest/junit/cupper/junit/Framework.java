package cupper.junit;

/** One version of JUnit. The user's own jars find and run the tests, so every feature means what it does there. */
interface Framework {
    /** Notes each test of the class, or only those of {@code method} unless that is empty. Runs none. */
    void list(Class<?> owner, String method, Census census);

    /** Runs the same tests. */
    void runAll(Class<?> owner, String method, Census census, Observer observer);

    /** Runs the test that a note named, with its set-up and tear-down, or nothing if it is another framework's. */
    void runOne(Class<?> owner, String id, Observer observer);
}
