import gov.nasa.jpf.vm.Verify;

/** Args: steps width stuck. As Lattice, but two threads then pass a count round, for ever if it ends at `stuck`. */
public class LateHang {
    static volatile int count;
    static volatile boolean stop;

    public static void main(String[] args) {
        int steps = Integer.parseInt(args[0]), width = Integer.parseInt(args[1]), stuck = Integer.parseInt(args[2]);
        int place = 0;
        for (int step = 0; step < steps; step++) place = (place * 3 + Verify.getInt(0, 2)) % width;
        boolean ends = place != stuck;
        Thread other = new Thread(() -> play(1, ends));
        other.start();
        play(0, ends);
    }

    static void play(int parity, boolean ends) {
        while (!stop) {
            if (count % 2 == parity) count = (count + 1) % 2000;
            if (ends && count == 1999) stop = true;
        }
    }
}
