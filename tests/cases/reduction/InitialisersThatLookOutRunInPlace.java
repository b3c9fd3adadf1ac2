// mode: check
// grade: medium
// expect: ok
// Each of these initialisers would give another result, or show, if it were run early.
import java.util.Arrays;

public class InitialisersThatLookOutRunInPlace {
    static final int[] BOX = {0};
    static int setting, initialised;
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class ReadsStatic {
        static final int SEEN = setting;
    }

    static class ReadsElement {
        static final int SEEN = BOX[0];
    }

    static class Ancestor {
        static final int SEEN = setting;

        int inherited() {
            return SEEN;
        }
    }

    static class Heir extends Ancestor {
        static int own = 1;
    }

    static class Writes {
        static {
            initialised = 1;
        }
    }

    static class AsksForThread {
        static final Thread SEEN = Thread.currentThread();
    }

    static class KeepsException {
        static final RuntimeException SEEN = failure(null);

        static RuntimeException failure(int[] missing) {
            try {
                missing[0] = 1;
                return null;
            } catch (NullPointerException e) {
                return e;
            }
        }
    }

    static void useInThread() {
        assert AsksForThread.SEEN == Thread.currentThread();
        assert Arrays.toString(KeepsException.SEEN.getStackTrace()).contains("useInThread");
    }

    public static void main(String[] args) throws InterruptedException {
        losesUpdate();
        setting = BOX[0] = count;
        assert ReadsStatic.SEEN == count && ReadsElement.SEEN == count && new Heir().inherited() == count;
        assert initialised == 0;
        new Writes();
        new Thread(InitialisersThatLookOutRunInPlace::useInThread).start();
    }
}
