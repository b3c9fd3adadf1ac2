// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// Every state of the loop waits for a choice.
import java.util.concurrent.*;

public class ChoosingSpinnerLetsTimePass {
    static volatile int side;

    public static void main(String[] args) throws Exception {
        Thread chooser = new Thread(() -> {
            while (true) {
                side = gov.nasa.jpf.vm.Verify.getInt(0, 1);
            }
        });
        chooser.setDaemon(true);
        chooser.start();
        assert new CountDownLatch(1).await(1, TimeUnit.HOURS);
    }
}
