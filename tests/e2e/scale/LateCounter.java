import gov.nasa.jpf.vm.Verify;

/** Fails only if one search counts the last 100 of many paths. */
public class LateCounter {
    public static void main(String[] args) {
        int high = Verify.getInt(0, 99), low = Verify.getInt(0, 1999);
        if (high >= 50 && low >= 1998 && Verify.incrementCounter(0) == 100) throw new IllegalStateException("100");
    }
}
