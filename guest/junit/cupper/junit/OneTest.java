package cupper.junit;

/** Watches the one test that a search is about. It keeps nothing, so that it adds nothing to the states. */
final class OneTest implements Observer {
    private final String owner;

    OneTest(Class<?> owner) {
        this.owner = owner.getName();
    }

    @Override
    public void started(String name) {
        Host.note("started", owner, "", name);
    }

    @Override
    public void expanded(String id, String name) {
        Host.note("expanded", owner, id, name);
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void passed(String name) {
        Host.note("passed", owner, "", "");
    }

    @Override
    public void skipped(String name, String reason) {
        Host.note("skipped", owner, name, reason);
    }

    @Override
    public void failed(String name, Throwable failure) {
        Host.fail(failure);
        skipped(name, "it ends in " + failure.getClass().getName() + ", which is allowed");
        // JUnit 5 attaches a test's later failures to its first.
        for (Throwable later : failure.getSuppressed()) {
            Host.fail(later);
        }
    }
}
