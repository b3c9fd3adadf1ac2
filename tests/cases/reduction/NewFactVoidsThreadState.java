// mode: check
// grade: basic
// expect: ok
// The worker has its permit, so it never waits. Until the search knows that states are asked for, it seems to.
import java.util.concurrent.locks.LockSupport;

public class NewFactVoidsThreadState {
    static volatile boolean announced;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            LockSupport.unpark(Thread.currentThread());
            announced = true;
            LockSupport.park();
        });
        worker.start();
        if (announced) assert worker.getState() != Thread.State.WAITING;
    }
}
