// mode: check
// grade: medium
// expect: deadlock
// The search begins inside an initialiser. Main may use that class meanwhile, and no other thread may.
public class InitialiserThatWaitsForMainRunsInPlace {
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class NeedsOuter {
        static {
            new Outer();
        }
    }

    static void use() {
        try {
            boolean isLost = losesUpdate();
            Thread user = new Thread(NeedsOuter::new);
            if (isLost) user.start();
            else user.run();
            user.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static class Outer {
        static {
            use();
        }
    }

    public static void main(String[] args) {
        new Outer();
    }
}
