package cupper.junit;

/** Prints a line for each test of a run that executes them all once. */
final class Tally implements Observer {
    private int passed;
    private int skipped;
    private int failed;
    private Throwable firstFailure;

    @Override
    public void started(String name) {}

    @Override
    public void expanded(String id, String name) {}

    @Override
    public synchronized void passed(String name) {
        passed++;
        System.out.println("ok          " + name);
    }

    @Override
    public synchronized void skipped(String name, String reason) {
        skipped++;
        System.out.println("skipped     " + name + ": " + reason);
    }

    @Override
    public synchronized void failed(String name, Throwable failure) {
        if (failed++ == 0) {
            firstFailure = failure;
        }
        System.out.println("FAILED      " + name);
        failure.printStackTrace(System.out);
    }

    /** Gives the exit code. */
    synchronized int conclude() {
        if (passed + skipped + failed == 0) {
            Host.note("none", "", "", "");
            return 2;
        }
        System.out.println(passed + " ok, " + failed + " failed, " + skipped + " skipped");
        if (failed == 0) {
            return 0;
        }
        Host.fail(firstFailure);
        return 1;
    }
}
