// mode: check
// grade: medium
// expect: deadlock
// Neither initialiser touches a field, but each waits for the other.
public class InitialisersInACycleRunInPlace {
    static int count;

    // Only a later round sees this, and by then the first one has met the initialisers.
    static boolean losesUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        return count == 1;
    }

    static class Left {
        static {
            new Right();
        }
    }

    static class Right {
        static {
            new Left();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (losesUpdate()) new Thread(Right::new).start();
        new Left();
    }
}
