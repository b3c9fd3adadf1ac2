package cupper.trials;

import java.io.Serializable;
import java.util.ArrayList;

/** What a contract says of a result, or of what is written. Expressions speak of the state at entry. */
public final class Value implements Serializable {
    private static final long serialVersionUID = 1;

    String expression;
    boolean isAlike;
    String freshClass;
    final ArrayList<Write> parts = new ArrayList<>();

    private Value(String expression, boolean isAlike, String freshClass) {
        this.expression = expression;
        this.isAlike = isAlike;
        this.freshClass = freshClass;
    }

    /** This very number or object. */
    public static Value same(String expression) {
        return new Value(expression, false, null);
    }

    /** An object of the same class and structure. */
    public static Value alike(String expression) {
        return new Value(expression, true, null);
    }

    /** An object of this class that the call has made. */
    public static Value fresh(String className) {
        return new Value(null, true, className);
    }

    /** Such an object, with the structure of the expression's. */
    public static Value fresh(String className, String expression) {
        return new Value(expression, true, className);
    }

    public static Value unknown() {
        return new Value(null, false, null);
    }

    /** A field of the new object, or a call that observes it, such as {@code size()}. */
    public Value with(String part, Value value) {
        parts.add(new Write(part, value));
        return this;
    }

    /** The same for each index in a range that meets the condition. */
    public Value withEach(String index, String from, String to, String when, String part, Value value) {
        parts.add(new Write(part, value).over(index, from, to, when));
        return this;
    }
}
