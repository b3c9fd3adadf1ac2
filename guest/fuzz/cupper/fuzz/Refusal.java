package cupper.fuzz;

/** Why a target cannot be explored. */
@SuppressWarnings("serial")
final class Refusal extends Exception {
    final char kind;

    private Refusal(char kind, String reason) {
        super(reason);
        this.kind = kind;
    }

    static Refusal mistake(String reason) {
        return new Refusal(Notes.MISTAKE, reason);
    }

    static Refusal unsupported(String what) {
        return new Refusal(Notes.UNSUPPORTED, what);
    }
}
