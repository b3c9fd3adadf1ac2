// mode: check
// expect: ok
// options: --search dfs --time-limit 20
// Each round leaves a thread with one step to go. Those must not add up.
import java.util.concurrent.CountDownLatch;

public class RaceRepeatedWithNewThreads {
    static class Job implements Runnable {
        final CountDownLatch stopped = new CountDownLatch(1);
        volatile int state;

        @Override
        public void run() {
            if (state == 0) state = 1;
            stopped.countDown();
            state = 3;
        }
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 100; round++) {
            Job job = new Job();
            new Thread(job).start();
            job.state = 2;
            job.stopped.await();
        }
    }
}
