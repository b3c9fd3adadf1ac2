package cupper.junit;

/** Prints a line for each test of a run that executes them all once. */
final class Tally implements Observer {
    private int passed;
    private int skipped;
    private int failed;
    private int missed;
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

    @Override
    public synchronized void missed(String name, String reason) {
        missed++;
        System.out.println("incomplete  " + name + ": " + reason);
    }

    /** Gives the exit code. */
    synchronized int conclude() {
        if (passed + skipped + failed + missed == 0) {
            Host.note("none", "", "", "");
            return 2;
        }
        System.out.println(passed + " ok, " + failed + " failed, " + (missed == 0 ? "" : missed + " incomplete, ")
                + skipped + " skipped");
        if (failed == 0) {
            return missed == 0 ? 0 : 3;
        }
        Host.fail(firstFailure);
        return 1;
    }
}
