// mode: check
// grade: medium
// expect: deadlock
// The initialiser computes nothing, but needs a lock that the joining thread holds.
public class InitialiserThatLocksRunsInPlace {
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class Locks {
        static {
            synchronized (String.class) {
                new Object();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Object lock = losesUpdate() ? String.class : new Object();
        synchronized (lock) {
            Thread user = new Thread(Locks::new);
            user.start();
            user.join();
        }
    }
}
