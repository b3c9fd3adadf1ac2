// mode: check
// grade: medium
// expect: exception java.lang.StackOverflowError
// The initialiser fits on an empty stack, but not where it is first used.
public class DeepInitialiserRunsInPlace {
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class Deep {
        static final int VALUE = depth(30_000);

        static int depth(int left) {
            return left == 0 ? 0 : 1 + depth(left - 1);
        }
    }

    static int dive(int left) {
        return left == 0 ? Deep.VALUE : dive(left - 1);
    }

    public static void main(String[] args) throws InterruptedException {
        dive(losesUpdate() ? 5_000 : 0);
    }
}
