package cupper.infer;

import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** The items of a sequential stream, pushed one by one through its stages. Numbers go as boxes, which the walk undoes. */
final class Flow {
    interface Sink {
        /** False to stop. */
        boolean take(Object item);
    }

    interface Source {
        /** False if the sink stopped it. */
        boolean push(Sink sink);
    }

    /** What a terminal operation gathers. The walk treats each field as a variable of the loop. */
    static final class Tally {
        int number;
        long wide;
        Object item;
    }

    private final Source source;
    /** The JDK counts such a stream without running its stages, if its source knows its size. */
    private final boolean onlyMaps;
    private final boolean filters;
    private boolean isSpent;

    Flow(Source source) {
        this(source, false, false);
    }

    private Flow(Source source, boolean onlyMaps, boolean filters) {
        this.source = source;
        this.onlyMaps = onlyMaps;
        this.filters = filters;
    }

    private Source spend() {
        if (isSpent) throw Items.giveUp("it uses a stream twice");
        isSpent = true;
        return source;
    }

    boolean run(Sink sink) {
        return spend().push(sink);
    }

    Flow filter(Object function, Predicate<Object> test) {
        Objects.requireNonNull(function);
        Source before = spend();
        return new Flow(sink -> before.push(item -> !test.test(item) || sink.take(item)), false, true);
    }

    Flow map(Object function, Function<Object, Object> mapper) {
        Objects.requireNonNull(function);
        Source before = spend();
        return new Flow(sink -> before.push(item -> sink.take(mapper.apply(item))), !filters, filters);
    }

    /** Whether some item passes. */
    boolean finds(Object function, Predicate<Object> test) {
        Objects.requireNonNull(function);
        return !run(item -> !test.test(item));
    }

    /** The first item is then in the tally. */
    boolean findsFirst(Tally tally) {
        return !run(item -> {
            tally.item = item;
            return false;
        });
    }

    void each(java.util.function.Consumer<Object> action) {
        run(item -> {
            action.accept(item);
            return true;
        });
    }

    long count() {
        if (onlyMaps) throw Items.giveUp("it counts a stream whose stages may not run");
        Tally tally = new Tally();
        each(item -> tally.wide++);
        return tally.wide;
    }
}
