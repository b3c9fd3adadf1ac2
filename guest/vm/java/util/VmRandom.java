package java.util;

/** Stands in for library methods that draw for their caller from a generator that all callers share. */
final class VmRandom {
    private VmRandom() {}

    static void shuffle(List<?> list) {
        Collections.shuffle(list, new Random());
    }
}
