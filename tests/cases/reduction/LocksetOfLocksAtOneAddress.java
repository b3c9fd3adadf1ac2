// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Each worker locks an object of its own. It is collected at once, so the next worker's lock gets its address.
public class LocksetOfLocksAtOneAddress extends Thread {
    static int count;

    @Override
    public void run() {
        synchronized (new Object()) {
            count++;
        }
        byte[] garbage = new byte[4 << 20];
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new LocksetOfLocksAtOneAddress(), second = new LocksetOfLocksAtOneAddress();
        first.start();
        second.start();
        first.join();
        second.join();
        assert count == 2;
    }
}
