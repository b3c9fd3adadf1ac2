// mode: check
// grade: basic
// expect: deadlock
// Two unparks are one permit if the first park comes after both, which takes the order that is explored last.
import java.util.concurrent.locks.LockSupport;

public class FootprintOfUnpark {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        new Thread(() -> LockSupport.unpark(main)).start();
        LockSupport.unpark(main);
        LockSupport.park();
        LockSupport.park();
    }
}
