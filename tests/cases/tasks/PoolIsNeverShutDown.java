// mode: check
// expect: deadlock
// options: --search dfs
// Idle workers keep the program from ending.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class PoolIsNeverShutDown {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(() -> {}).get();
    }
}
