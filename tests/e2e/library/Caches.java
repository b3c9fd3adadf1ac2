import java.math.*;
import java.nio.charset.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Threads that share nothing but the JDK's own caches: few states, and no race. */
class Caches extends Scenario {
    static void thrice(Body body) throws Exception {
        together(body, body, body);
    }

    static void okFormat() throws Exception {
        thrice(() -> String.format("%d %s %.2f %,d", 1, "a", 1.5, 1000000));
    }

    static void okCharsets() throws Exception {
        thrice(() -> {
            new String("é".getBytes("ISO-8859-2"), "UTF-16");
            Charset.forName("windows-1252").encode("a");
        });
    }

    static void okLocales() throws Exception {
        thrice(() -> {
            "i".toUpperCase(Locale.forLanguageTag("tr-TR"));
            NumberFormat.getInstance(Locale.GERMANY).format(1234.5);
        });
    }

    static void okDates() throws Exception {
        Body format = () -> new SimpleDateFormat("yyyy MMM dd").format(new Date(0));
        together(format, format);
    }

    static void okTime() throws Exception {
        thrice(() -> LocalDate.parse("2020-02-03").atStartOfDay(ZoneId.of("Europe/Paris"))
                .format(DateTimeFormatter.ofPattern("d MMM uuuu")));
    }

    static void okThreadLocals() throws Exception {
        ThreadLocal<Integer> common = ThreadLocal.withInitial(() -> 0);
        thrice(() -> {
            common.set(common.get() + 1);
            new ThreadLocal<Integer>().set(1);
            assert common.get() == 1;
        });
    }

    static void okReflection() throws Exception {
        thrice(() -> {
            Scenario.class.getDeclaredField("shared").getInt(null);
            String.class.getMethod("length").invoke("a");
            Runnable.class.getAnnotation(FunctionalInterface.class).annotationType();
            Class.forName("java.util.Stack").getSimpleName();
        });
    }

    enum Colour { RED, GREEN }

    record Point(int x, Colour colour) {}

    static void okEnumsAndRecords() throws Exception {
        thrice(() -> {
            EnumSet.allOf(Colour.class).toString();
            new EnumMap<>(Map.of(Colour.valueOf("RED"), new Point(1, Colour.RED))).toString();
        });
    }

    static void okNumbers() throws Exception {
        thrice(() -> {
            new BigDecimal("1.50").pow(40).divide(BigDecimal.TEN, MathContext.DECIMAL64).toString();
            BigInteger.TEN.pow(400).toString();
            Double.parseDouble(Double.toString(1e-40));
        });
    }

    static void okText() throws Exception {
        thrice(() -> {
            "a1,b2".replaceAll("\\d", "").split(",\\s*");
            Stream.of("a", "b").collect(Collectors.groupingBy(String::length)).toString();
            new StringBuilder("a").toString().intern();
        });
    }

    static void okExceptions() throws Exception {
        thrice(() -> new Exception("a").printStackTrace());
    }

    static void okPrintf() throws Exception {
        thrice(() -> System.out.printf("%d%n", 1));
    }

    static void okProperties() throws Exception {
        thrice(() -> Objects.hash(System.getProperty("a"), System.getenv("a"), Thread.currentThread().toString()));
    }

    static void okThreadsStartThreads() throws Exception {
        thrice(() -> start(() -> {}).join());
    }

    static void okLogging() throws Exception {
        thrice(() -> java.util.logging.Logger.getLogger("a").fine("b"));
    }
}
