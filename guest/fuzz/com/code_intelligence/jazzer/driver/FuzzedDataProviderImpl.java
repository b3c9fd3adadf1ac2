package com.code_intelligence.jazzer.driver;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.nio.charset.StandardCharsets;

/**
 * Gives the values that Jazzer's native class of this name gives for the same bytes. Each branch on the input is a fork
 * for the solver, so arithmetic takes their place where it can.
 */
public final class FuzzedDataProviderImpl implements FuzzedDataProvider, AutoCloseable {
    private static final int ALL_BITS = -1;
    private static final int ASCII_BITS = 0x7f;

    /** The values that the first byte of a float or double can select. */
    private static final float[] SPECIAL_FLOATS = {
        0f, -0f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN, Float.MIN_VALUE, -Float.MIN_VALUE,
        Float.MIN_NORMAL, -Float.MIN_NORMAL, Float.MAX_VALUE, -Float.MAX_VALUE
    };
    private static final double[] SPECIAL_DOUBLES = {
        0d, -0d, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN, Double.MIN_VALUE, -Double.MIN_VALUE,
        Double.MIN_NORMAL, -Double.MIN_NORMAL, Double.MAX_VALUE, -Double.MAX_VALUE
    };

    /** What is left lies from start to end. Strings are put together in the bytes before that. */
    private final byte[] data;
    private int start;
    private int end;

    private FuzzedDataProviderImpl(byte[] data) {
        this.data = data;
        end = data.length;
    }

    public static FuzzedDataProviderImpl withJavaData(byte[] data) {
        return new FuzzedDataProviderImpl(data.clone());
    }

    @Override
    public void close() {
        start = end;
    }

    @Override
    public int remainingBytes() {
        return end - start;
    }

    /** Up to four bytes from the end, of which the last is the highest. */
    private int takeInt(int size) {
        int value = 0;
        for (; size > 0 && start < end; size--) value = value << 8 | data[--end] & 0xff;
        return value;
    }

    private long takeLong(int size) {
        long value = 0;
        for (; size > 0 && start < end; size--) value = value << 8 | data[--end] & 0xff;
        return value;
    }

    private static int bytesFor(long span) {
        int size = 0;
        while (size < Long.BYTES && span >>> 8 * size != 0) size++;
        return size;
    }

    private static void checkOrder(boolean isInOrder) {
        if (!isInOrder) throw new IllegalArgumentException("min is greater than max");
    }

    /** A number that is in range as it stands is kept, and any other is wrapped. Its type lacks `spare` of 32 bits. */
    private int takeBetween(int min, int max, int spare, boolean isSigned) {
        checkOrder(min <= max);
        long span = (long) max - min;
        int size = bytesFor(span);
        int bits = takeInt(size);
        int offset = size < Integer.BYTES ? bits % ((int) span + 1) : (int) ((bits & 0xffffffffL) % (span + 1));
        if (min == 0) return offset;
        int value = isSigned ? bits << spare >> spare : bits;
        int isOutside = (int) (((long) value - min | (long) max - value) >> 63);
        return value & ~isOutside | min + offset & isOutside;
    }

    @Override
    public boolean consumeBoolean() {
        return (takeInt(1) & 1) != 0;
    }

    @Override
    public byte consumeByte() {
        return (byte) takeInt(Byte.BYTES);
    }

    @Override
    public byte consumeByte(byte min, byte max) {
        return (byte) takeBetween(min, max, Integer.SIZE - Byte.SIZE, true);
    }

    @Override
    public short consumeShort() {
        return (short) takeInt(Short.BYTES);
    }

    @Override
    public short consumeShort(short min, short max) {
        return (short) takeBetween(min, max, Integer.SIZE - Short.SIZE, true);
    }

    @Override
    public char consumeChar() {
        return (char) takeInt(Character.BYTES);
    }

    @Override
    public char consumeChar(char min, char max) {
        return (char) takeBetween(min, max, Integer.SIZE - Character.SIZE, false);
    }

    @Override
    public char consumeCharNoSurrogates() {
        int value = consumeChar();
        int isSurrogate = (value >> 11 ^ Character.MIN_SURROGATE >> 11) - 1 >> 31;
        return (char) (value - (Character.MIN_SURROGATE & isSurrogate));
    }

    @Override
    public int consumeInt() {
        return takeInt(Integer.BYTES);
    }

    @Override
    public int consumeInt(int min, int max) {
        return takeBetween(min, max, 0, true);
    }

    @Override
    public long consumeLong() {
        return takeLong(Long.BYTES);
    }

    @Override
    public long consumeLong(long min, long max) {
        checkOrder(min <= max);
        long value = takeLong(bytesFor(max - min));
        return value >= min && value <= max ? value : min + Long.remainderUnsigned(value, max - min + 1);
    }

    @Override
    public float consumeProbabilityFloat() {
        return (consumeInt() & 0xffffffffL) / 0x1p32f;
    }

    @Override
    public double consumeProbabilityDouble() {
        long bits = consumeLong(); // unsigned; the halves are exact, so their sum is rounded once
        return ((bits >>> 32) * 0x1p32 + (bits & 0xffffffffL)) / 0x1p64;
    }

    @Override
    public float consumeRegularFloat() {
        return consumeRegularFloat(-Float.MAX_VALUE, Float.MAX_VALUE);
    }

    @Override
    public double consumeRegularDouble() {
        return consumeRegularDouble(-Double.MAX_VALUE, Double.MAX_VALUE);
    }

    private static void checkRegular(double min, double max) {
        if (!Double.isFinite(min) || !Double.isFinite(max)) throw new IllegalArgumentException("a bound is not finite");
        checkOrder(min <= max);
    }

    /** A range that is wider than the largest number has two halves, of which a boolean picks one. */
    @Override
    public float consumeRegularFloat(float min, float max) {
        checkRegular(min, max);
        boolean isWide = min < 0 && max > 0 && min + Float.MAX_VALUE < max;
        float width = isWide ? max / 2 - min / 2 : max - min;
        float value = (isWide && consumeBoolean() ? min + width : min) + width * consumeProbabilityFloat();
        return value > max ? max : value;
    }

    @Override
    public double consumeRegularDouble(double min, double max) {
        checkRegular(min, max);
        boolean isWide = min < 0 && max > 0 && min + Double.MAX_VALUE < max;
        double width = isWide ? max / 2 - min / 2 : max - min;
        double value = (isWide && consumeBoolean() ? min + width : min) + width * consumeProbabilityDouble();
        return value > max ? max : value;
    }

    /** A special value uses up as many bytes as a regular one. */
    @Override
    public float consumeFloat() {
        int kind = takeInt(1);
        if (kind >= SPECIAL_FLOATS.length) return consumeRegularFloat();
        takeLong(1 + Float.BYTES);
        return SPECIAL_FLOATS[kind];
    }

    @Override
    public double consumeDouble() {
        int kind = takeInt(1);
        if (kind >= SPECIAL_DOUBLES.length) return consumeRegularDouble();
        takeLong(1 + Double.BYTES);
        return SPECIAL_DOUBLES[kind];
    }

    private static void checkLength(int maxLength) {
        if (maxLength < 0) throw new IllegalArgumentException("maxLength is negative");
    }

    /** Found by halving: the result then has no term, and the search has no limit on the number of lengths. */
    private int lengthOfArray(int maxLength, int elementSize) {
        checkLength(maxLength);
        int available = (end - start) / elementSize;
        if (maxLength >= available) return available;
        int length = 0;
        for (int step = Integer.highestOneBit(available); step > 0; step >>= 1) {
            if (maxLength >= length + step) length += step;
        }
        return length;
    }

    /** From the start, with the lowest byte first. */
    private long takeElement(int size) {
        long value = 0;
        for (int i = 0; i < size; i++) value |= (data[start++] & 0xffL) << 8 * i;
        return value;
    }

    @Override
    public byte[] consumeBytes(int maxLength) {
        byte[] array = new byte[lengthOfArray(maxLength, Byte.BYTES)];
        System.arraycopy(data, start, array, 0, array.length);
        start += array.length;
        return array;
    }

    @Override
    public byte[] consumeRemainingAsBytes() {
        return consumeBytes(Integer.MAX_VALUE);
    }

    @Override
    public boolean[] consumeBooleans(int maxLength) {
        boolean[] array = new boolean[lengthOfArray(maxLength, Byte.BYTES)];
        for (int i = 0; i < array.length; i++) array[i] = data[start++] != 0;
        return array;
    }

    @Override
    public short[] consumeShorts(int maxLength) {
        short[] array = new short[lengthOfArray(maxLength, Short.BYTES)];
        for (int i = 0; i < array.length; i++) array[i] = (short) takeElement(Short.BYTES);
        return array;
    }

    @Override
    public int[] consumeInts(int maxLength) {
        int[] array = new int[lengthOfArray(maxLength, Integer.BYTES)];
        for (int i = 0; i < array.length; i++) array[i] = (int) takeElement(Integer.BYTES);
        return array;
    }

    @Override
    public long[] consumeLongs(int maxLength) {
        long[] array = new long[lengthOfArray(maxLength, Long.BYTES)];
        for (int i = 0; i < array.length; i++) array[i] = takeElement(Long.BYTES);
        return array;
    }

    @Override
    public String consumeString(int maxLength) {
        return takeText(maxLength, ALL_BITS, true);
    }

    @Override
    public String consumeAsciiString(int maxLength) {
        return takeText(maxLength, ASCII_BITS, true);
    }

    @Override
    public String consumeRemainingAsString() {
        return takeText(Integer.MAX_VALUE, ALL_BITS, false);
    }

    @Override
    public String consumeRemainingAsAsciiString() {
        return takeText(Integer.MAX_VALUE, ASCII_BITS, false);
    }

    /** A string that need not take all the rest ends with a backslash and any other byte; two backslashes are one. */
    private String takeText(int maxLength, int mask, boolean canEndEarly) {
        checkLength(maxLength);
        if (end - start == 1 && maxLength > 0) start = end; // a lone byte gives no character
        StringBuilder earlier = null; // all that comes before the present run of ASCII
        int runStart = start;
        int length = 0;
        while (mask == ALL_BITS && !canEndEarly && start < end && data[start] >= 0) start++;
        int runEnd = start;
        while (start < end && length < maxLength) {
            int first = data[start++] & mask;
            if (first < 0) {
                if (earlier == null) earlier = new StringBuilder();
                if (runStart < runEnd) earlier.append(ascii(runStart, runEnd));
                length += takeSequence(first, maxLength - length, earlier);
                runStart = runEnd = start;
            } else if (canEndEarly && first == '\\' && (start == end || (data[start++] & mask) != '\\')) {
                break;
            } else {
                data[runEnd++] = (byte) first;
                length++;
            }
        }
        return earlier == null ? ascii(runStart, runEnd) : earlier.append(ascii(runStart, runEnd)).toString();
    }

    private String ascii(int from, int to) {
        return new String(data, from, to - from, StandardCharsets.ISO_8859_1);
    }

    /**
     * Reads on as modified UTF-8, and takes any bits that this forbids for those that it needs. A sequence that is cut
     * short gives no character. Returns how much of the room is used up.
     */
    private int takeSequence(int first, int room, StringBuilder text) {
        if ((first & 0x60) != 0x60) {
            if (!hasOrDrops(1)) return 0;
            int value = (first & 0x1f) << 6 | takeSixBits();
            int isTooSmall = (-value & value - 0x80) >> 31; // of the ASCII characters, only NUL has two bytes
            text.append((char) (value | 0x80 & isTooSmall));
            return 1;
        }
        if (!hasOrDrops(2)) return 0;
        int value = (first & 0x0f) << 12 | takeSixBits() << 6 | takeSixBits();
        if (!Character.isSurrogate((char) value)) {
            int hasNoHighBits = value - 0x1000 >> 31;
            text.append((char) (value | 0x800 & hasNoHighBits));
            return 1;
        }
        if (room == 1 || !hasOrDrops(3)) return 1;
        start++; // the low surrogate's first byte has only one possible value
        text.append((char) (Character.MIN_HIGH_SURROGATE | value & 0x3ff));
        text.append((char) (Character.MIN_LOW_SURROGATE | takeSixBits() << 6 | takeSixBits()));
        return 2;
    }

    private int takeSixBits() {
        return data[start++] & 0x3f;
    }

    private boolean hasOrDrops(int count) {
        if (end - start >= count) return true;
        start = end;
        return false;
    }
}
