import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.math.*;
import java.net.URLEncoder;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.*;

/** Sends two bytes through the part of the JDK that the argument names. If their terms get lost, the crash is missed. */
public class Flows {
    static final byte[] KNOWN = {'x', 'K'};

    record Holder(int value) {}

    public static void main(String[] args) throws Throwable {
        Object wanted = through(args[0], KNOWN.clone());
        if (wanted.equals(through(args[0], new byte[2]))) throw new IllegalStateException("any input would do");
        assert !wanted.equals(through(args[0], System.in.readNBytes(2)));
    }

    static Object through(String part, byte[] in) throws Throwable {
        int n = (in[0] & 0xff) << 8 | in[1] & 0xff;
        String text = new String(in, StandardCharsets.ISO_8859_1);
        return switch (part) {
            case "bitCount" -> Integer.bitCount(n) + Long.bitCount(n * 77L);
            case "leadingZeros" -> Integer.numberOfLeadingZeros(n) * 64 + Long.numberOfTrailingZeros(n);
            case "reversed" -> Integer.reverse(n) + Long.reverseBytes(n) + Short.reverseBytes((short) n);
            case "extremes" -> Math.max(Math.abs(n - 300), Math.min(n, 9));
            case "exact" -> Math.multiplyExact(n, 3) + Math.addExact(n, 1L) + Math.floorDiv(n, 7);
            case "highProduct" -> Math.multiplyHigh((long) n << 40, 1L << 40);
            case "unsigned" -> Long.divideUnsigned(n, 3) + Integer.compareUnsigned(n, 5);
            case "root" -> Math.sqrt(n);
            case "rounded" -> Math.round(n / 3f) + Math.ceil(n / 5.0) + Math.signum((double) n);
            case "fused" -> Math.fma(in[0], 2.0, 1);
            case "power" -> Math.pow(in[0], 2);
            case "logarithm" -> StrictMath.log(in[0] + 200);
            case "floatBits" -> Float.floatToIntBits(n) + Double.doubleToLongBits(n);
            case "floatText" -> Float.toString(in[0]);
            case "hexText" -> Integer.toHexString(n) + Long.toString(n, 7);
            case "formatted" -> String.format("%05d", in[0]);
            case "concatenated" -> "" + in[0] + (char) in[1] + (in[0] > 3);
            case "textHash" -> text.hashCode();
            case "upperCase" -> text.toUpperCase(Locale.ROOT);
            case "compared" -> text.compareTo("zz") * 1000 + text.compareToIgnoreCase("A");
            case "searched" -> text.indexOf('x') * 10 + text.lastIndexOf('K');
            case "replaced" -> text.replace('x', 'y').replace("K", "--");
            case "repeated" -> text.repeat(3).substring(1).strip();
            case "joined" -> String.join(",", text, text).concat(text);
            case "characters" -> new String(text.toCharArray()).chars().sum();
            case "wideText" -> ("\u20ac" + text).indexOf("xK");
            case "builder" -> new StringBuffer(text).insert(1, in[0]).deleteCharAt(0).toString();
            case "utf8" -> Arrays.toString(text.getBytes(StandardCharsets.UTF_8));
            case "utf16" -> new String(in, StandardCharsets.UTF_16LE);
            case "ascii" -> StandardCharsets.US_ASCII.decode(ByteBuffer.wrap(in)).toString();
            case "interned" -> text.substring(1).intern();
            case "arrayHash" -> Arrays.hashCode(in) + Arrays.hashCode(new int[] {n, n}) +
                    Arrays.hashCode(text.toCharArray());
            case "mismatch" -> Arrays.mismatch(Arrays.copyOf(in, 40), Arrays.copyOf(KNOWN, 40));
            case "arrayOrder" -> Arrays.compare(new long[] {1, n}, new long[] {1, 0x784b});
            case "equalArrays" -> Arrays.equals(new double[] {1, n}, new double[] {1, 0x784b})
                    && Arrays.equals(new float[] {1, 2, n}, new float[] {1, 2, 0x784b});
            case "equalBuffers" -> ByteBuffer.allocateDirect(16).putLong(8, n).asLongBuffer()
                    .equals(ByteBuffer.allocateDirect(16).putLong(8, 0x784b).asLongBuffer());
            case "filled" -> filled(in[0])[9];
            case "sorted" -> IntStream.of(in[0], 50, in[1]).sorted().boxed().toList();
            case "direct" -> ByteBuffer.allocateDirect(64).put(in).put(in).getInt(0);
            case "swapped" -> swapped(in);
            case "view" -> MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN).get(in, 0);
            case "handle" -> (int) MethodHandles.lookup().findStatic(Math.class, "negateExact",
                    MethodType.methodType(int.class, int.class)).invokeExact(n);
            case "reflectedArray" -> Array.get(new int[] {n}, 0) + "" + Array.getLong(in, 1);
            case "reflectedField" -> Holder.class.getDeclaredField("value").get(new Holder(n));
            case "proxy" -> ((IntUnaryOperator) Proxy.newProxyInstance(Flows.class.getClassLoader(), new Class<?>[]
                    {IntUnaryOperator.class}, (self, method, values) -> values[0])).applyAsInt(n);
            case "cloned" -> new int[][] {{n}}.clone()[0].clone()[0];
            case "record" -> new Holder(n).hashCode() + new Holder(in[0]).toString();
            case "atomic" -> new AtomicLong(n).addAndGet(in[0]) + new AtomicIntegerArray(new int[]
                    {n}).getAndIncrement(0);
            case "concurrentMap" -> new ConcurrentHashMap<>(Map.of(1, n)).merge(1, 2, Integer::sum);
            case "threadLocal" -> ThreadLocal.withInitial(() -> n).get();
            case "otherThread" -> CompletableFuture.supplyAsync(() -> n + 1, task -> new Thread(task).start()).get();
            case "bitSet" -> BitSet.valueOf(in).nextSetBit(4) + BitSet.valueOf(in).cardinality() * 100;
            case "bigNumber" -> BigInteger.valueOf(n).shiftLeft(70).add(BigInteger.TEN).pow(2);
            case "decimal" -> BigDecimal.valueOf(n, 2).add(BigDecimal.ONE);
            case "seeded" -> new Random(in[0]).nextInt();
            case "date" -> LocalDate.ofEpochDay(in[0]).getDayOfYear();
            case "crc" -> sum(new CRC32(), in);
            case "crcC" -> sum(new CRC32C(), in);
            case "directCrc" -> directSum(in);
            case "deflated" -> deflated(in[0]);
            case "digest" -> Arrays.toString(MessageDigest.getInstance("SHA-1").digest(new byte[] {in[0]}));
            case "hex" -> HexFormat.of().formatHex(in);
            case "urlEncoded" -> URLEncoder.encode(text, StandardCharsets.UTF_8);
            case "printed" -> printed(n);
            case "serialised" -> serialised(n);
            case "message" -> new IllegalStateException(text).toString();
            default -> throw new IllegalArgumentException(part);
        };
    }

    static byte[] filled(byte value) {
        byte[] bytes = new byte[100];
        Arrays.fill(bytes, value);
        return bytes;
    }

    static short swapped(byte[] in) {
        short[] values = new short[16];
        ByteBuffer.allocateDirect(32).put(in[0]).clear().asShortBuffer().get(values);
        return values[0];
    }

    static long sum(Checksum checksum, byte[] in) {
        checksum.update(in);
        return checksum.getValue();
    }

    static long directSum(byte[] in) {
        CRC32 checksum = new CRC32();
        checksum.update(ByteBuffer.allocateDirect(2).put(in).flip());
        return checksum.getValue();
    }

    static String deflated(byte value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(value);
        }
        return Arrays.toString(new InflaterInputStream(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes());
    }

    static String printed(int value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new PrintStream(bytes, true).println("n=" + value);
        return bytes.toString();
    }

    static Object serialised(int value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
