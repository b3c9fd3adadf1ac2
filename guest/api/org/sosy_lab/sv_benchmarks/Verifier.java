package org.sosy_lab.sv_benchmarks;

import cupper.api.Hooks;

/** The inputs and assumptions of SV-COMP's Java tasks. Under {@code cupper explore} each input is symbolic. */
public final class Verifier {
    private Verifier() {}

    /** Discards this path unless the condition holds. */
    public static void assume(boolean condition) {
        if (!condition) {
            Hooks.discardPath();
        }
    }

    public static boolean nondetBoolean() {
        return Hooks.choose(2, "nondetBoolean") == 1;
    }

    public static byte nondetByte() {
        needsSolver();
        return 0;
    }

    public static char nondetChar() {
        needsSolver();
        return 0;
    }

    public static short nondetShort() {
        needsSolver();
        return 0;
    }

    public static int nondetInt() {
        needsSolver();
        return 0;
    }

    public static long nondetLong() {
        needsSolver();
        return 0;
    }

    public static float nondetFloat() {
        needsSolver();
        return 0;
    }

    public static double nondetDouble() {
        needsSolver();
        return 0;
    }

    public static String nondetString() {
        needsSolver();
        return "";
    }

    /** One value would make a search look exhaustive when it is not. */
    private static void needsSolver() {
        Hooks.unsupported("Verifier's numbers and strings outside `cupper explore`");
    }
}
