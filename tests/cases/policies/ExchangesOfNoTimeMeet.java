// mode: check
// expect: exception java.lang.AssertionError
// Even with no time to wait, an offer stands for a moment before it is taken back.
import java.util.concurrent.Exchanger;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

public class ExchangesOfNoTimeMeet {
    static final Exchanger<Integer> exchanger = new Exchanger<>();

    static boolean meets() {
        try {
            return exchanger.exchange(1, 0, TimeUnit.SECONDS) == 1;
        } catch (InterruptedException | TimeoutException alone) {
            return false;
        }
    }

    public static void main(String[] args) {
        new Thread(ExchangesOfNoTimeMeet::meets).start();
        assert !meets();
    }
}
