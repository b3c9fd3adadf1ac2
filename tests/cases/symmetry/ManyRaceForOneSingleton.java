// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Equal threads race to make a lazy singleton, and it does not matter which one wins.
public class ManyRaceForOneSingleton {
    static volatile Object instance;
    static int made;

    static void ensure() {
        if (instance != null) return;
        synchronized (ManyRaceForOneSingleton.class) {
            if (instance != null) return;
            made++;
            instance = new Object();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[24];
        for (int i = 0; i < threads.length; i++) threads[i] = start(() -> ensure());
        for (Thread thread : threads) thread.join();
        assert made == 1;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
