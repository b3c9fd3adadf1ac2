package cupper.trials;

/** Java would throw an exception of this class. */
final class Raised extends Exception {
    private static final long serialVersionUID = 1;

    final String className;

    Raised(String className) {
        super(className, null, false, false);
        this.className = className;
    }

    Raised(Class<?> type) {
        this(type.getName());
    }

    /** Contracts assume that memory and stack do not run out, and that classes can be initialised. */
    static boolean isAssumedAway(Throwable thrown) {
        return thrown instanceof VirtualMachineError || thrown instanceof LinkageError
                || thrown instanceof ArrayStoreException;
    }

    static Raised of(Throwable thrown) {
        if (isAssumedAway(thrown)) throw new Undecided(thrown.getClass().getName());
        return new Raised(thrown.getClass());
    }
}
