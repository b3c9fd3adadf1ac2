import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** The program of the replay files beside it. They name positions in its bytecode, so it must not change. */
public class Stored {
    static volatile int count;

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> count++);
        other.setDaemon(args[0].equals("end"));
        other.start();
        switch (args[0]) {
            case "end" -> {
                Thread last = new Thread(() -> { assert other.isAlive() || count == 0; });
                last.start();
                return;
            }
            case "draw" -> {
                Supplier<Random> maker = Random::new;
                java.util.Optional.<Random>empty().orElseGet(maker).nextInt(10);
            }
            case "variable" -> System.getenv().get("STORED");
            case "task" -> new FutureTask<>(() -> { assert false; }, 0).run();
            default -> {
                Thread own = Thread.currentThread();
                own.getUncaughtExceptionHandler().uncaughtException(own, new IllegalStateException());
            }
        }
        count++;
        other.join();
        assert count == 2 : "lost";
    }
}
