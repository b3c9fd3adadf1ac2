import java.lang.reflect.InvocationTargetException;

/** Runs the scenario `Class.method`. Its name starts with what a search must find: ok, fails or deadlocks. */
public class Scenario {
    interface Body {
        void run() throws Exception;
    }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    /** The last body runs on the calling thread. */
    static void together(Body... bodies) throws Exception {
        Thread[] threads = new Thread[bodies.length - 1];
        for (int i = 0; i < threads.length; i++) threads[i] = start(bodies[i]);
        bodies[threads.length].run();
        for (Thread thread : threads) thread.join();
    }

    static int shared;

    public static void main(String[] args) throws Throwable {
        String[] name = args[0].split("\\.");
        try {
            Class.forName(name[0]).getDeclaredMethod(name[1]).invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
