// mode: check
// grade: medium
// expect: exception java.lang.NoClassDefFoundError
// The class is first used where the stack has just overflowed, so its initialiser fails.
public class InitialiserOnAFullStackRunsInPlace {
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class Table {
        static final int SIZE = depth(20);

        static int depth(int left) {
            return left == 0 ? 0 : 1 + depth(left - 1);
        }
    }

    static int dive() {
        try {
            return dive();
        } catch (StackOverflowError e) {
            return Table.SIZE;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (losesUpdate()) dive();
        assert Table.SIZE == 20;
    }
}
