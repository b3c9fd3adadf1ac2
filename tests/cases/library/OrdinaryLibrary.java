// mode: run
import java.io.*;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.text.*;
import java.time.*;
import java.time.chrono.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.regex.Pattern;

/** One question each to parts of the library that lean on the machine: locale data, serialization, services, stacks. */
public class OrdinaryLibrary {
    interface Action { Object run() throws Throwable; }

    public static class Bundle extends ListResourceBundle {
        @Override protected Object[][] getContents() { return new Object[][] {{"key", "value"}}; }
    }

    static class Handler implements InvocationHandler, Serializable {
        @Override public Object invoke(Object proxy, Method method, Object[] values) { return method.getName(); }
    }

    static void show(String label, Action action) {
        try {
            System.out.println(label + " = " + action.run());
        } catch (Throwable e) {
            System.out.println(label + " ! " + e);
        }
    }

    static Object roundTrip(Object value) throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    static Object onStackOf(long size, Callable<?> action) throws Exception {
        var task = new FutureTask<>(action);
        new Thread(null, task, "deep", size).start();
        return task.get();
    }

    public static void main(String[] args) {
        show("calendars", () -> JapaneseDate.of(2020, 1, 1) + " " + HijrahDate.from(LocalDate.of(2020, 1, 1)));
        show("currency", () -> NumberFormat.getCurrencyInstance(Locale.US).format(12.5));
        show("message", () -> MessageFormat.format("{0,number,#.#} {1,choice,0#no|1#one|1<many}", 1.25, 3));
        show("digest", () -> HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(new byte[3])));
        show("proxy", () -> {
            Object proxy = Proxy.newProxyInstance(Handler.class.getClassLoader(), new Class<?>[] {Supplier.class}, new Handler());
            return ((Supplier<?>) roundTrip(proxy)).get();
        });
        show("serial", () -> roundTrip(List.of(EnumSet.of(TimeUnit.DAYS), Map.of(1, 2), LocalDate.EPOCH, new BigDecimal("1.5"),
                new ConcurrentHashMap<>(Map.of(1, 2)), int[].class, Pattern.compile("a+"), MethodType.methodType(int.class))));
        show("bundle", () -> ResourceBundle.getBundle("OrdinaryLibrary$Bundle").getString("key"));
        show("services", () -> ServiceLoader.load(java.nio.file.spi.FileSystemProvider.class).stream()
                .map(provider -> provider.type().getName()).sorted().toList());
        show("resource", () -> Object.class.getResource("Object.class") + " " + Object.class.getResourceAsStream("Object.class").read());
        show("packages", () -> Arrays.asList(Package.getPackages()).contains(String.class.getPackage()));
        show("handle", () -> MethodHandleProxies.asInterfaceInstance(Supplier.class, MethodHandles.constant(String.class, "c")).get());
        show("debugger", () -> ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-Xdebug"));
        show("usual stack", () -> onStackOf(0, () -> depth(5_000)));
        show("usual stack", () -> onStackOf(0, () -> depth(5_000_000)));
        show("large stack", () -> onStackOf(1 << 27, () -> depth(200_000)));
        show("wait", () -> { new Object().wait(); return 0; });
    }
}
