package cupper.api;

import cupper.method.MethodCall;

/** The main class of {@code cupper explore --method}: calls one method on symbolic parameters. Not for programs. */
public final class MethodDriver {
    private MethodDriver() {}

    /** The search has had the call planned before anything runs. */
    public static void main(String[] arguments) throws Throwable {
        MethodCall.run();
    }
}
