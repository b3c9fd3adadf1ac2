package cupper.junit;

/** The main class for the search of one test, which a {@link Selection} names. */
final class Selected {
    private Selected() {}

    public static void main(String[] none) throws ClassNotFoundException {
        String kind = Selection.askKind();
        Framework framework = kind.equals(JUnit4.KIND) ? new JUnit4()
                : kind.equals(TestNg.KIND) ? new TestNg() : new JUnit5();
        try {
            framework.rehearse(kind);
        } catch (LinkageError | RuntimeException unfit) {
            // This release of the framework starts up with each test instead.
        }
        Selection group = Selection.askGroup(kind);
        framework.runSelected(group, new OneTest(group.owner()));
        // Build tools end the JVM after the last test, so a thread that a test leaves waiting is no deadlock.
        Runtime.getRuntime().halt(0);
    }
}
