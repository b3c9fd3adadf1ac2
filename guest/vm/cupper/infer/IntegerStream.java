package cupper.infer;

import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Stands for an IntStream. */
final class IntegerStream {
    private final Flow flow;

    IntegerStream(Flow flow) {
        this.flow = flow;
    }

    IntegerStream filter(IntPredicate test) {
        return new IntegerStream(flow.filter(test, item -> test.test((Integer) item)));
    }

    IntegerStream map(IntUnaryOperator mapper) {
        return new IntegerStream(flow.map(mapper, item -> mapper.applyAsInt((Integer) item)));
    }

    ObjectStream mapToObj(IntFunction<Object> mapper) {
        return new ObjectStream(flow.map(mapper, item -> mapper.apply((Integer) item)));
    }

    WideStream mapToLong(IntToLongFunction mapper) {
        return new WideStream(flow.map(mapper, item -> mapper.applyAsLong((Integer) item)));
    }

    WideStream asLongStream() {
        return mapToLong(item -> item);
    }

    ObjectStream boxed() {
        return mapToObj(item -> item);
    }

    boolean anyMatch(IntPredicate test) {
        return flow.finds(test, item -> test.test((Integer) item));
    }

    boolean allMatch(IntPredicate test) {
        return !flow.finds(test, item -> !test.test((Integer) item));
    }

    boolean noneMatch(IntPredicate test) {
        return !anyMatch(test);
    }

    long count() {
        return flow.count();
    }

    void forEach(IntConsumer action) {
        Objects.requireNonNull(action);
        flow.each(item -> action.accept((Integer) item));
    }

    OptionalInt findFirst() {
        Flow.Tally tally = new Flow.Tally();
        return flow.findsFirst(tally) ? OptionalInt.of((Integer) tally.item) : OptionalInt.empty();
    }

    int reduce(int start, IntBinaryOperator step) {
        Objects.requireNonNull(step);
        Flow.Tally tally = new Flow.Tally();
        tally.number = start;
        forEach(item -> tally.number = step.applyAsInt(tally.number, item));
        return tally.number;
    }

    int sum() {
        return reduce(0, (total, item) -> total + item);
    }

    OptionalInt max() {
        return extreme(Integer.MIN_VALUE, Math::max);
    }

    OptionalInt min() {
        return extreme(Integer.MAX_VALUE, Math::min);
    }

    private OptionalInt extreme(int start, IntBinaryOperator step) {
        Flow.Tally seen = new Flow.Tally();
        int best = reduce(start, (soFar, item) -> {
            seen.number = 1;
            return step.applyAsInt(soFar, item);
        });
        return seen.number == 0 ? OptionalInt.empty() : OptionalInt.of(best);
    }
}
