// mode: check
// grade: basic
// options: --search dfs
// expect: ok
// same: --no-sleep-sets
// One thread's steps are a long dive with a choice at each. Coming back to it loses no state.
public class LongDiveKeepsSleepers {
    static volatile int[] progress = {0};
    static volatile int other;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            other = 1;
            other = 2;
            assert progress[0] >= 0;
        });
        reader.start();
        for (int step = 1; step <= 1500; step++) progress = new int[] {step};
        assert other <= 2;
        reader.join();
    }
}
