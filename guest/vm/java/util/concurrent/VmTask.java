package java.util.concurrent;

/** A thread that runs one task in place of a pool's worker. */
class VmTask extends Thread {
    final ThreadPoolExecutor pool;
    final Object task;
    private final boolean isCallable;

    VmTask(ThreadPoolExecutor pool, Object task, boolean isCallable) {
        super(null, null, "task", 0, false);
        this.pool = pool;
        this.task = task;
        this.isCallable = isCallable;
        setDaemon(false);
    }

    static void execute(ThreadPoolExecutor pool, Runnable task) {
        launch(pool, task, false);
    }

    /** These two are for a caller that drops the future. */
    static Future<?> submitRunnable(ThreadPoolExecutor pool, Runnable task) {
        launch(pool, task, false);
        return null;
    }

    static Future<?> submitCallable(ThreadPoolExecutor pool, Callable<?> task) {
        launch(pool, task, true);
        return null;
    }

    private static void launch(ThreadPoolExecutor pool, Object task, boolean isCallable) {
        new VmTask(pool, task, isCallable).start();
    }

    @Override
    public void run() {
        try {
            if (isCallable) {
                ((Callable<?>) task).call();
            } else {
                ((Runnable) task).run();
            }
        } catch (Throwable failure) {
            needRealPool();
        }
        finish();
    }

    static native void finish();

    static native void needRealPool();
}
