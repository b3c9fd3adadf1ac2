// mode: check
// expect: hang
// The same with java.util.Timer, under `any`.
import java.util.*;
import java.util.concurrent.*;

public class WaitBesideTimer {
    public static void main(String[] args) throws Exception {
        new Timer(true).schedule(new TimerTask() {
            @Override
            public void run() {}
        }, 100, 100);
        new CountDownLatch(1).await();
    }
}
