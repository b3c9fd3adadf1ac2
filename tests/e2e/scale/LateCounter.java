import gov.nasa.jpf.vm.Verify;

/** Prints only if one counter sees 100 paths, which come late and far apart. */
public class LateCounter {
    public static void main(String[] args) {
        int high = Verify.getInt(0, 99), low = Verify.getInt(0, 1999);
        if (high >= 50 && low >= 1998 && Verify.incrementCounter(0) == 100) System.out.println("all counted");
    }
}
