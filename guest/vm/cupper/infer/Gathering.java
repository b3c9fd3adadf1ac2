package cupper.infer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.function.Function;

/** Stands for a Collector. The classes of its results are those that the JDK's own collectors give. */
final class Gathering {
    private final Function<Flow, Object> terminal;

    private Gathering(Function<Flow, Object> terminal) {
        this.terminal = terminal;
    }

    Object gather(Flow flow) {
        return terminal.apply(flow);
    }

    private static Object fill(Collection<Object> items, Flow flow) {
        flow.each(item -> items.add(item));
        return items;
    }

    static Gathering toList() {
        return new Gathering(flow -> fill(new ArrayList<>(), flow));
    }

    static Gathering toSet() {
        return new Gathering(flow -> fill(new HashSet<>(), flow));
    }

    static Gathering joining() {
        return new Gathering(flow -> {
            StringBuilder text = new StringBuilder();
            flow.each(item -> text.append((CharSequence) item));
            return text.toString();
        });
    }
}
