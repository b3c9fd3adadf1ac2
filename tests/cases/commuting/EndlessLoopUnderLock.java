// mode: check
// expect: hang
// options: --search dfs
// A section that never ends has no point inside, and yet keeps out those who come later.
public class EndlessLoopUnderLock {
    static final Object lock = new Object();
    static int count;

    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(() -> {synchronized (lock){while (true){}}});
        spinner.setDaemon(true);
start(() -> { synchronized (lock) { count++;
    }
});
spinner.start();
}

static Thread start(Runnable body) {
    Thread thread = new Thread(body);
    thread.start();
    return thread;
}
}
