package cupper.trials;

import java.io.Serializable;

/** A location, or a call that observes, with its value afterwards. */
final class Write implements Serializable {
    private static final long serialVersionUID = 1;

    /** Null if it has no name. */
    final String target;

    final Value value;

    /** Null unless there is one write for each index in a range. */
    String index;

    String from;
    String to;
    String when;

    Write(String target, Value value) {
        this.target = target;
        this.value = value;
    }

    Write over(String index, String from, String to, String when) {
        this.index = index;
        this.from = from;
        this.to = to;
        this.when = when;
        return this;
    }
}
