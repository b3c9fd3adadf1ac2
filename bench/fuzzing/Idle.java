/** Does nothing, so that a first run of cupper can fill its cache outside the time that is measured. */
public final class Idle {
    public static void main(String[] arguments) {}
}
