// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The uses that the search has seen do not tell who else would have run an initialiser.
public class EitherThreadInitialises {
    static volatile int noise;

    static class Lazy { static final Thread INITIALISER = Thread.currentThread(); }

    public static void main(String[] args) throws Exception {
        start(() -> { assert Lazy.INITIALISER == Thread.currentThread(); });
        start(() -> {
            noise = 1;
            Lazy.INITIALISER.getName();
        });
        start(() -> noise = 2);
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
