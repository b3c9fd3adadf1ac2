package cupper.jcstress;

/** The test breaks one of jcstress's rules. */
final class Malformed extends Exception {
    private static final long serialVersionUID = 1;

    Malformed(String reason) {
        super(reason);
    }
}
