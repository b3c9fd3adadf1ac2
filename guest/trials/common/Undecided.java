package cupper.trials;

/** An expression has no value here for a reason that says nothing about the contract. */
final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undecided(String reason) {
        super(reason, null, false, false);
    }
}
