import org.sosy_lab.sv_benchmarks.Verifier;

/** The other ways to fail; the argument picks one. */
public class Ends {
    static volatile boolean done;
    static int plain;

    static void check(int number) {
        assert number != 1234; // checks
    }

    public static void main(String[] args) throws Exception {
        String how = args[0];
        switch (how) {
            case "exit" -> System.exit(3);
            case "input" -> check(Verifier.nondetInt());
            case "race" -> {
                new Thread(() -> plain = 1, "other").start();
                plain = 2;
            }
            case "initialiser" -> System.out.println(Broken.VALUE);
            case "reflection" -> check((Integer) Ends.class.getDeclaredMethod("number").invoke(null));
            default -> {
                Thread other = new Thread(() -> done = true);
                other.start();
                done = false;
                while (!done) {
                    Thread.onSpinWait();
                }
            }
        }
    }

    static int number() {
        return 1234; // reflected
    }

    static class Broken {
        static final int VALUE = 1 / plain;
    }
}
