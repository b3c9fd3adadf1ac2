// mode: check
// expect: incomplete too many values
// No frame of the program is under the draw.
import java.util.concurrent.*;

public class StreamDrawnInPool {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(ThreadLocalRandom.current().longs(1)::sum).get();
        pool.shutdown();
    }
}
