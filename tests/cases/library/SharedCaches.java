// mode: check
// expect: ok
// options: --time-limit 60
import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.Proxy;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.function.*;

/** Two threads are the first to use each of the library's lazily filled caches, and the search still ends. */
public class SharedCaches {
    @Retention(RetentionPolicy.RUNTIME) @interface Tag { int value(); }
    @Tag(3) public record Point(int x, String name) implements Serializable {}

    static Object roundTrip(Object value) throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static void use() {
        try {
            assert String.format("%5.2f %,d", 1.5, 12345).equals(" 1.50 12,345");
            assert new DecimalFormat("#,##0.0").format(1234.56).equals("1,234.6");
            assert Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")).format(DateTimeFormatter.ofPattern("d MMM H", Locale.US)).equals("1 Jan 1");
            assert Point.class.getAnnotation(Tag.class).value() == 3;
            assert roundTrip(new Point(1, "a")).equals(new Point(1, "a"));
            assert ServiceLoader.load(Supplier.class).findFirst().isEmpty();
            MethodHandle max = MethodHandles.lookup().findStatic(Math.class, "max", MethodType.methodType(int.class, int.class, int.class));
            assert MethodHandles.insertArguments(max, 0, 3).invokeWithArguments(5).equals(5);
            Object proxy = Proxy.newProxyInstance(Tag.class.getClassLoader(), new Class<?>[] {Supplier.class}, (self, method, values) -> method.getName());
            assert ((Supplier<?>) proxy).get().equals("get");
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(SharedCaches::use);
        other.start();
        use();
        other.join();
    }
}
