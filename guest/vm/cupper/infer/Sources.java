package cupper.infer;

import java.util.Collection;
import java.util.Objects;

/** Where streams begin. */
final class Sources {
    private Sources() { }

    static ObjectStream stream(Collection<?> items) {
        int version = Items.version(items);
        return new ObjectStream(new Flow(sink -> {
            Items.requireVersion(items, version);
            for (Object item : items) {
                if (!sink.take(item)) {
                    Items.requireVersion(items, version);
                    return false;
                }
            }
            return true;
        }));
    }

    static ObjectStream stream(Object[] items) {
        Objects.requireNonNull(items);
        return new ObjectStream(indexed(0, items.length, index -> items[index]));
    }

    static IntegerStream stream(int[] items) {
        Objects.requireNonNull(items);
        return new IntegerStream(indexed(0, items.length, index -> items[index]));
    }

    static WideStream stream(long[] items) {
        Objects.requireNonNull(items);
        return new WideStream(indexed(0, items.length, index -> items[index]));
    }

    static ObjectStream of(Object[] items) {
        return stream(items);
    }

    static IntegerStream of(int[] items) {
        return stream(items);
    }

    static WideStream of(long[] items) {
        return stream(items);
    }

    static IntegerStream chars(String text) {
        return new IntegerStream(indexed(0, text.length(), index -> (int) text.charAt(index)));
    }

    static IntegerStream range(int from, int to) {
        return new IntegerStream(indexed(from, to, index -> index));
    }

    static IntegerStream rangeClosed(int from, int last) {
        if (last == Integer.MAX_VALUE) throw Items.giveUp("a loop's counter may wrap");
        return range(from, last + 1);
    }

    private static Flow indexed(int from, int to, java.util.function.IntFunction<Object> items) {
        return new Flow(sink -> {
            for (int index = from; index < to; index++) {
                if (!sink.take(items.apply(index))) return false;
            }
            return true;
        });
    }
}
