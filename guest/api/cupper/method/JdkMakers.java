package cupper.method;

import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.List;

/**
 * How the JDK's own types are made, other than scalars, enums and containers. Only what is listed is, since most of the
 * JDK's constructors reach outside the program, or give objects that no caller would pass.
 */
final class JdkMakers {
    /** The types, then their makers. A constructor has no name before its parameters, and a constant has none of those. */
    private static final String[][] TABLE = {
        {"java.lang.CharSequence java.lang.Appendable java.lang.StringBuilder", "java.lang.StringBuilder#(java.lang.String)"},
        {"java.lang.StringBuffer", "java.lang.StringBuffer#(java.lang.String)"},
        {"java.lang.Throwable java.lang.Exception java.lang.RuntimeException",
            "java.lang.RuntimeException#(java.lang.String)"},
        {"java.math.BigInteger", "java.math.BigInteger#valueOf(J)", "java.math.BigInteger#([B)"},
        {"java.math.BigDecimal", "java.math.BigDecimal#valueOf(J,I)"},
        {"java.io.InputStream java.io.ByteArrayInputStream", "java.io.ByteArrayInputStream#([B)"},
        {"java.io.BufferedInputStream", "java.io.BufferedInputStream#(java.io.InputStream)"},
        {"java.io.DataInput java.io.DataInputStream", "java.io.DataInputStream#(java.io.InputStream)"},
        {"java.lang.Readable java.io.Reader java.io.StringReader", "java.io.StringReader#(java.lang.String)"},
        {"java.io.BufferedReader", "java.io.BufferedReader#(java.io.Reader)"},
        {"java.util.Scanner", "java.util.Scanner#(java.lang.String)"},
        {"java.io.OutputStream java.io.ByteArrayOutputStream", "java.io.ByteArrayOutputStream#()"},
        {"java.io.DataOutput java.io.DataOutputStream", "java.io.DataOutputStream#(java.io.OutputStream)"},
        {"java.io.PrintStream", "java.io.PrintStream#(java.io.OutputStream)"},
        {"java.io.Writer java.io.StringWriter", "java.io.StringWriter#()"},
        {"java.io.PrintWriter", "java.io.PrintWriter#(java.io.Writer)"},
        {"java.nio.ByteBuffer", "java.nio.ByteBuffer#wrap([B)"},
        {"java.nio.CharBuffer", "java.nio.CharBuffer#wrap([C)"},
        {"java.nio.charset.Charset", "java.nio.charset.StandardCharsets#UTF_8", "java.nio.charset.StandardCharsets#ISO_8859_1",
            "java.nio.charset.StandardCharsets#US_ASCII", "java.nio.charset.StandardCharsets#UTF_16"},
        {"java.util.Locale", "java.util.Locale#ROOT", "java.util.Locale#US", "java.util.Locale#GERMANY"},
        {"java.util.Optional", "java.util.Optional#empty()", "java.util.Optional#of(java.lang.Object)"},
        {"java.util.OptionalInt", "java.util.OptionalInt#empty()", "java.util.OptionalInt#of(I)"},
        {"java.util.OptionalLong", "java.util.OptionalLong#empty()", "java.util.OptionalLong#of(J)"},
        {"java.util.OptionalDouble", "java.util.OptionalDouble#empty()", "java.util.OptionalDouble#of(D)"},
        {"java.util.stream.IntStream", "java.util.Arrays#stream([I)"},
        {"java.util.stream.LongStream", "java.util.Arrays#stream([J)"},
        {"java.util.stream.DoubleStream", "java.util.Arrays#stream([D)"},
        {"java.util.Map$Entry", "java.util.AbstractMap$SimpleEntry#(java.lang.Object,java.lang.Object)"},
        {"java.util.Comparator", "java.util.Comparator#naturalOrder()", "java.util.Comparator#reverseOrder()"},
        {"java.util.BitSet", "java.util.BitSet#valueOf([B)"},
        {"java.util.UUID", "java.util.UUID#(J,J)"},
        {"java.util.Date", "java.util.Date#(J)"},
        {"java.time.Duration", "java.time.Duration#ofSeconds(J,J)"},
        {"java.time.Instant", "java.time.Instant#ofEpochSecond(J,J)"},
        {"java.time.LocalDate", "java.time.LocalDate#of(I,I,I)"},
        {"java.time.LocalTime", "java.time.LocalTime#of(I,I,I,I)"},
        {"java.time.LocalDateTime", "java.time.LocalDateTime#of(java.time.LocalDate,java.time.LocalTime)"},
        {"java.util.concurrent.atomic.AtomicBoolean", "java.util.concurrent.atomic.AtomicBoolean#(Z)"},
        {"java.util.concurrent.atomic.AtomicInteger", "java.util.concurrent.atomic.AtomicInteger#(I)"},
        {"java.util.concurrent.atomic.AtomicLong", "java.util.concurrent.atomic.AtomicLong#(J)"},
        {"java.util.concurrent.atomic.AtomicReference", "java.util.concurrent.atomic.AtomicReference#(java.lang.Object)"},
    };

    private JdkMakers() {}

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getSystemClassLoader().getParent();
    }

    static List<Member> of(Class<?> type) throws ReflectiveOperationException {
        List<Member> makers = new ArrayList<>();
        for (String[] row : TABLE) {
            if (!(" " + row[0] + " ").contains(" " + type.getName() + " ")) continue;
            for (int i = 1; i < row.length; i++) makers.add(find(row[i]));
        }
        return makers;
    }

    private static Member find(String entry) throws ReflectiveOperationException {
        Class<?> owner = load(entry.substring(0, entry.indexOf('#')));
        String member = entry.substring(entry.indexOf('#') + 1);
        int open = member.indexOf('(');
        if (open < 0) return owner.getField(member);
        String list = member.substring(open + 1, member.length() - 1);
        String[] names = list.isEmpty() ? new String[0] : list.split(",");
        Class<?>[] types = new Class<?>[names.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = names[i].length() == 1 ? load("[" + names[i]).getComponentType() : load(names[i]);
        }
        return open == 0 ? owner.getConstructor(types) : owner.getMethod(member.substring(0, open), types);
    }

    /** Runs none of its code. */
    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }
}
