package cupper.infer;

import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** Stands for a LongStream. */
final class WideStream {
    private final Flow flow;

    WideStream(Flow flow) {
        this.flow = flow;
    }

    WideStream filter(LongPredicate test) {
        return new WideStream(flow.filter(test, item -> test.test((Long) item)));
    }

    WideStream map(LongUnaryOperator mapper) {
        return new WideStream(flow.map(mapper, item -> mapper.applyAsLong((Long) item)));
    }

    boolean anyMatch(LongPredicate test) {
        return flow.finds(test, item -> test.test((Long) item));
    }

    boolean allMatch(LongPredicate test) {
        return !flow.finds(test, item -> !test.test((Long) item));
    }

    boolean noneMatch(LongPredicate test) {
        return !anyMatch(test);
    }

    long count() {
        return flow.count();
    }

    long reduce(long start, LongBinaryOperator step) {
        Objects.requireNonNull(step);
        Flow.Tally tally = new Flow.Tally();
        tally.wide = start;
        flow.each(item -> tally.wide = step.applyAsLong(tally.wide, (Long) item));
        return tally.wide;
    }

    long sum() {
        return reduce(0, (total, item) -> total + item);
    }
}
