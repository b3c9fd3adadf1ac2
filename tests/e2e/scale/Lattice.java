import gov.nasa.jpf.vm.Verify;

/** Args: steps width spacing. It has about steps * width states, and an error at every spacing-th of the last ones. */
public class Lattice {
    public static void main(String[] args) {
        int steps = Integer.parseInt(args[0]), width = Integer.parseInt(args[1]), spacing = Integer.parseInt(args[2]);
        int place = 0;
        for (int step = 0; step < steps; step++) place = (place * 3 + Verify.getInt(0, 2)) % width;
        if (spacing > 0 && place % spacing == spacing - 1) Last.fail(place);
    }

    static class Last {
        static void fail(int place) {
            throw new IllegalStateException(Integer.toString(place));
        }
    }
}
