// mode: check
// expect: incomplete ; 5 random runs were cut short
// options: --search random --runs 5 --depth-limit 20 -j 1
// prints: exhaustive; 5 random
// No run comes to the end, so none counts as free of errors.
public class RandomRunsThatAreCut {
    public static void main(String[] args) throws Exception {
        Runnable work = () -> { for (int i = 0; i < 100; i++) Thread.yield(); };
        new Thread(work).start();
        work.run();
    }
}
