// mode: check
// grade: basic
// expect: deadlock
// An unpark that comes between the flag and the start is lost.
import java.util.concurrent.locks.LockSupport;

public class StartSeenByUnpark {
    static volatile boolean announced;

    public static void main(String[] args) {
        Thread parker = new Thread(LockSupport::park);
        new Thread(() -> {
            while (!announced) Thread.onSpinWait();
            LockSupport.unpark(parker);
        }).start();
        announced = true;
        parker.start();
    }
}
