// mode: check
// grade: medium
// expect: exception java.lang.AssertionError
// Two counters from one place look alike, and main holds the monitor of the wrong one.
import gov.nasa.jpf.vm.Verify;

public class LocksetOfAnotherObjectsMonitor {
    static class Counter {
        int value;
    }

    static final Counter[] counters = new Counter[2];

    static void increment(Counter locked, Counter counter) {
        synchronized (locked) {
            counter.value++;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Verify.getBoolean();
        for (int i = 0; i < counters.length; i++) counters[i] = new Counter();
        Counter first = counters[0], second = counters[1];
        Thread other = new Thread(() -> increment(second, second));
        other.start();
        increment(first, first);
        increment(first, second);
        other.join();
        assert second.value == 2;
    }
}
