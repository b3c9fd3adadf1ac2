// mode: run
// What a program learns of its user, its process and its callers.
import java.util.*;

public class Surroundings {
    @SuppressWarnings("removal")
    static final class Callers extends SecurityManager {
        List<Class<?>> get() {
            return List.of(getClassContext());
        }
    }

    public static void main(String[] args) {
        for (String key : List.of("user.name", "user.home", "os.name", "os.arch", "os.version", "java.home", "java.version")) {
            System.out.println(key + "=" + System.getProperty(key));
        }
        System.out.println(System.getenv("PATH") + " " + System.getenv("not set") + " " + ProcessHandle.current().isAlive());
        var runtime = java.lang.management.ManagementFactory.getRuntimeMXBean();
        long started = runtime.getStartTime(), uptime = runtime.getUptime(), now = System.currentTimeMillis();
        System.out.println(started <= now && now - started < 600_000 && uptime >= 0 && uptime < 600_000);
        System.out.println(new Callers().get());
    }
}
