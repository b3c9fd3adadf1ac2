import gov.nasa.jpf.vm.Verify;

/** The sum of two large bounds wraps around, and nothing here notices. */
public class Midpoint {
    public static void main(String[] args) {
        int low = Verify.getIntFromList(0, 1_000_000_000);
        int high = Verify.getIntFromList(1_000_000_000, 2_000_000_000);
        System.out.println((low + high) / 2);
    }
}
