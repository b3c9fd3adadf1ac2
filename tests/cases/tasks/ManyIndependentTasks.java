// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Tasks that share nothing, on workers that nothing tells apart.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class ManyIndependentTasks {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(8);
        List<Future<Integer>> squares = new ArrayList<>();
        for (int i = 0; i < 64; i++) {
            int number = i;
            squares.add(pool.submit(() -> number * number));
        }
        for (int i = 0; i < squares.size(); i++) assert squares.get(i).get() == i * i;
        pool.shutdown();
    }
}
