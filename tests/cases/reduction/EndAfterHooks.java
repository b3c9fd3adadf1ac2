// mode: check
// grade: basic
// expect: ok
// The program ends when its hooks have, whatever they started.
import java.util.concurrent.locks.LockSupport;

public class EndAfterHooks {
    static void work() {
        while (true) LockSupport.park();
    }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> new Thread(EndAfterHooks::work).start()));
    }
}
