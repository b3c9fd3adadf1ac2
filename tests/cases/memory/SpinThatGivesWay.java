// mode: check
// expect: ok
// A loop that sleeps, yields or synchronises reads its flag again.
import gov.nasa.jpf.vm.Verify;
import java.lang.invoke.VarHandle;

public class SpinThatGivesWay {
    static boolean stop;
    static volatile int other;

    static void giveWay(int kind) {
        switch (kind) {
            case 0 -> Thread.yield();
            case 1 -> Thread.onSpinWait();
            case 2 -> other = 1;
            case 3 -> System.out.print("");
            case 4 -> { synchronized (SpinThatGivesWay.class) {} }
            default -> VarHandle.acquireFence();
        }
    }

    public static void main(String[] args) throws Exception {
        int kind = Verify.getInt(0, 5);
        Thread worker = new Thread(() -> { while (!stop) giveWay(kind); });
        worker.start();
        stop = true;
        worker.join();
    }
}
