package com.code_intelligence.jazzer.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Cuts an input into values. Numbers come from its end, and arrays and strings from its start. */
public interface FuzzedDataProvider {
    boolean consumeBoolean();

    boolean[] consumeBooleans(int maxLength);

    byte consumeByte();

    byte consumeByte(byte min, byte max);

    byte[] consumeBytes(int maxLength);

    short consumeShort();

    short consumeShort(short min, short max);

    short[] consumeShorts(int maxLength);

    int consumeInt();

    int consumeInt(int min, int max);

    int[] consumeInts(int maxLength);

    long consumeLong();

    long consumeLong(long min, long max);

    long[] consumeLongs(int maxLength);

    char consumeChar();

    char consumeChar(char min, char max);

    char consumeCharNoSurrogates();

    float consumeFloat();

    float consumeRegularFloat();

    float consumeRegularFloat(float min, float max);

    float consumeProbabilityFloat();

    double consumeDouble();

    double consumeRegularDouble();

    double consumeRegularDouble(double min, double max);

    double consumeProbabilityDouble();

    String consumeString(int maxLength);

    String consumeAsciiString(int maxLength);

    String consumeRemainingAsString();

    String consumeRemainingAsAsciiString();

    byte[] consumeRemainingAsBytes();

    int remainingBytes();

    default boolean pickValue(boolean[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default byte pickValue(byte[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default char pickValue(char[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default short pickValue(short[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default int pickValue(int[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default long pickValue(long[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default float pickValue(float[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default double pickValue(double[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default <T> T pickValue(T[] array) {
        return array[consumeInt(0, Picking.lastIndex(array.length, "array"))];
    }

    default <T> T pickValue(Collection<T> collection) {
        List<T> list = collection instanceof List ? (List<T>) collection : new ArrayList<>(collection);
        return list.get(consumeInt(0, Picking.lastIndex(list.size(), "collection")));
    }

    default <T> List<T> pickValues(T[] array, int count) {
        Picking.lastIndex(array.length, "array");
        return pickValues(Arrays.asList(array), count);
    }

    default <T> List<T> pickValues(Collection<T> collection, int count) {
        if (count > Picking.lastIndex(collection.size(), "collection") + 1) {
            throw new IllegalArgumentException("cannot pick more values than there are");
        }
        List<T> left = new ArrayList<>(collection);
        List<T> picked = new ArrayList<>();
        while (picked.size() < count) {
            T value = pickValue(left);
            left.remove(value); // the first that is equal, which decides the order of the rest
            picked.add(value);
        }
        return picked;
    }
}

final class Picking {
    private Picking() {}

    static int lastIndex(int size, String what) {
        if (size == 0) throw new IllegalArgumentException("cannot pick from an empty " + what);
        return size - 1;
    }
}
