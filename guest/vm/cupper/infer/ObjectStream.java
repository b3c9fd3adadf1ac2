package cupper.infer;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;

/** Stands for a Stream. */
final class ObjectStream {
    private final Flow flow;

    ObjectStream(Flow flow) {
        this.flow = flow;
    }

    ObjectStream filter(Predicate<Object> test) {
        return new ObjectStream(flow.filter(test, test));
    }

    ObjectStream map(Function<Object, Object> mapper) {
        return new ObjectStream(flow.map(mapper, mapper));
    }

    IntegerStream mapToInt(ToIntFunction<Object> mapper) {
        return new IntegerStream(flow.map(mapper, item -> mapper.applyAsInt(item)));
    }

    WideStream mapToLong(ToLongFunction<Object> mapper) {
        return new WideStream(flow.map(mapper, item -> mapper.applyAsLong(item)));
    }

    boolean anyMatch(Predicate<Object> test) {
        return flow.finds(test, item -> test.test(item));
    }

    boolean allMatch(Predicate<Object> test) {
        return !flow.finds(test, item -> !test.test(item));
    }

    boolean noneMatch(Predicate<Object> test) {
        return !anyMatch(test);
    }

    long count() {
        return flow.count();
    }

    void forEach(Consumer<Object> action) {
        flow.each(Objects.requireNonNull(action));
    }

    void forEachOrdered(Consumer<Object> action) {
        forEach(action);
    }

    Optional<Object> findFirst() {
        Flow.Tally tally = new Flow.Tally();
        return flow.findsFirst(tally) ? Optional.of(tally.item) : Optional.empty();
    }

    Object reduce(Object start, BinaryOperator<Object> step) {
        Objects.requireNonNull(step);
        Flow.Tally tally = new Flow.Tally();
        tally.item = start;
        flow.each(item -> tally.item = step.apply(tally.item, item));
        return tally.item;
    }

    List<Object> toList() {
        List<Object> items = new ArrayList<>();
        flow.each(item -> items.add(item));
        return java.util.Collections.unmodifiableList(items);
    }

    Object collect(Collector<?, ?, ?> collector) {
        Object given = collector;
        if (!(given instanceof Gathering)) throw Items.giveUp("a stream's collector is not modelled");
        return ((Gathering) given).gather(flow);
    }
}
