// mode: run
// release: 17
// What the default policy allows the program, and what it does not.
import java.io.*;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.net.*;
import java.nio.file.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.*;

@SuppressWarnings({"removal", "deprecation"})
public class ManagerDenies {
    interface Deed {
        void commit() throws Throwable;
    }

    static final StringBuilder REPORT = new StringBuilder();
    static int count, own;

    static void attempt(Deed deed) {
        REPORT.append(++count).append(' ');
        try {
            deed.commit();
            REPORT.append("allowed\n");
        } catch (Throwable failure) {
            while (failure.getCause() != null) failure = failure.getCause();
            REPORT.append(failure).append('\n');
        }
    }

    static void inThread(Runnable task) throws Exception {
        FutureTask<?> future = new FutureTask<>(task, null);
        new Thread(future).start();
        future.get();
    }

    public static void main(String[] args) throws Exception {
        ThreadGroup system = Thread.currentThread().getThreadGroup().getParent();
        ExecutorService pool = Executors.newSingleThreadExecutor(), idle = new ForkJoinPool(1);
        System.setSecurityManager(new SecurityManager());
        attempt(() -> System.getProperty("java.version"));
        attempt(() -> System.getProperty("user.home"));
        attempt(() -> System.setProperty("a", "b"));
        attempt(System::getProperties);
        attempt(() -> System.getenv("HOME"));
        attempt(System::getenv);
        attempt(() -> System.setOut(System.out));
        attempt(() -> System.setSecurityManager(null));
        attempt(() -> new FileInputStream("/none/a"));
        attempt(() -> new FileOutputStream("/none/a"));
        attempt(() -> new FileOutputStream(FileDescriptor.out));
        attempt(() -> new RandomAccessFile("/none/a", "r"));
        attempt(() -> new File("/none").exists());
        attempt(() -> new File("/none").list());
        attempt(() -> new File("/none").delete());
        attempt(() -> new File("a").getAbsolutePath());
        attempt(() -> File.createTempFile("abc", ""));
        attempt(() -> Files.createTempDirectory("abc"));
        attempt(() -> Files.readAllBytes(Path.of("/none/a")));
        attempt(() -> Files.exists(Path.of("/none/a")));
        attempt(() -> new ProcessBuilder("/none/a").start());
        attempt(ProcessHandle::current);
        attempt(() -> new URLClassLoader(new URL[0]));
        attempt(() -> ManagerDenies.class.getDeclaredField("own").get(null));
        attempt(() -> ManagerDenies.class.getDeclaredField("own").setAccessible(true));
        attempt(String.class::getDeclaredFields);
        attempt(() -> String.class.getMethod("length").invoke(""));
        attempt(ManagerDenies.class::getProtectionDomain);
        attempt(() -> java.sql.Date.class.getClassLoader());
        attempt(() -> Class.forName("sun.misc.Unsafe"));
        attempt(() -> Class.forName("sun.misc.Missing"));
        attempt(() -> Class.forName("own.Missing"));
        attempt(() -> new ServerSocket(1024, 1, InetAddress.getLoopbackAddress()).close());
        attempt(() -> Class.forName("jdk.internal.misc.VM"));
        attempt(() -> Class.forName("javax.security.auth.Subject"));
        attempt(() -> ClassLoader.getSystemClassLoader().loadClass("sun.misc.Unsafe"));
        attempt(() -> new sun.misc.Signal("INT"));
        attempt(() -> MethodHandles.privateLookupIn(ManagerDenies.class, MethodHandles.lookup()));
        attempt(() -> System.class.getMethod("getProperty", String.class).invoke(null, "user.name"));
        attempt(() -> MethodHandles.lookup().findStatic(System.class, "getenv", MethodType.methodType(Map.class)).invoke());
        attempt(() -> StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE));
        attempt(() -> Thread.currentThread().getStackTrace());
        attempt(Thread::getAllStackTraces);
        attempt(() -> Thread.currentThread().setContextClassLoader(null));
        attempt(() -> Thread.setDefaultUncaughtExceptionHandler(null));
        attempt(() -> new Thread(system, "intruder"));
        attempt(() -> Runtime.getRuntime().addShutdownHook(new Thread()));
        attempt(() -> Locale.setDefault(Locale.ROOT));
        attempt(() -> TimeZone.setDefault(null));
        attempt(Policy::getPolicy);
        attempt(() -> Security.setProperty("a", "b"));
        attempt(ManagementFactory::getPlatformMBeanServer);
        attempt(() -> ManagementFactory.getRuntimeMXBean().getInputArguments());
        attempt(() -> AccessController.doPrivileged((PrivilegedAction<?>) () -> System.getProperty("user.home")));
        attempt(() -> inThread(System::getenv));
        attempt(pool::shutdown);
        attempt(idle::shutdownNow);
        attempt(() -> ManagerDenies.class.getResourceAsStream("ManagerDenies.class").close());
        attempt(() -> ManagerDenies.class.getPackage().getName());
        attempt(() -> String.format("%,d %s", 1000, UUID.nameUUIDFromBytes(new byte[0])));
        attempt(() -> java.time.ZoneId.of("Europe/Paris").getRules());
        attempt(() -> java.lang.reflect.Proxy.newProxyInstance(ManagerDenies.class.getClassLoader(),
                new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> "").toString());
        System.out.print(REPORT);
    }
}
