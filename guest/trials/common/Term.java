package cupper.trials;

import java.util.List;

/** An expression whose names have been looked up, and whose conversions are spelled out. */
final class Term {
    enum Op {
        CONSTANT, // `detail` is the value
        VARIABLE, // `detail` is the slot; the receiver has 0, and the parameters follow
        FIELD, // (holder), or no part if it is static
        ELEMENT, // (array, index)
        LENGTH,
        CALL, // (receiver unless there is none, arguments...)
        CLONE, // (array)
        NEW_ARRAY, // (length)
        ARRAY, // (items...)
        CAST, // between references
        CONVERT, // to or from a primitive
        INSTANCE,
        NOT,
        AND,
        OR,
        CHOICE,
        EQUAL,
        LESS,
        AT_MOST,
        ARITHMETIC, // `detail` is Java's symbol
        NEGATE,
        CONCAT,
        OUTCOME, // (call): it throws the class named `detail`, or returns if that is null
        RANGE, // (from, to)
        STAGE, // (stream, start and lambda as the stage named `detail` has them)
        LAMBDA, // (variables..., body)
        HOLDS, // (condition): false where that throws
        THROW,
        UNKNOWN, // `detail` says why
    }

    static final Term TRUE = constant(true);

    final Op op;
    final Class<?> type;
    final Object detail;
    final Term[] parts;

    Term(Op op, Class<?> type, Object detail, Term... parts) {
        this.op = op;
        this.type = type;
        this.detail = detail;
        this.parts = parts;
    }

    static Term constant(Object value) {
        return new Term(Op.CONSTANT, value == null ? Types.NULL : Types.unboxed(value.getClass()), value);
    }

    static Term condition(Op op, Term... parts) {
        return new Term(op, boolean.class, null, parts);
    }

    static Term unknown(Class<?> type, String reason) {
        return new Term(Op.UNKNOWN, type, reason);
    }

    Term as(Class<?> wanted) {
        if (type == wanted || !type.isPrimitive() && !wanted.isPrimitive()) return this;
        if (op == Op.UNKNOWN) return unknown(wanted, (String) detail);
        if (op == Op.CONSTANT && Types.isNumber(type) && Types.isNumber(wanted))
            return constant(Types.cast(detail, wanted));
        Class<?> plain = Types.unboxed(type);
        boolean fits = !wanted.isPrimitive() ? wanted.isAssignableFrom(Types.boxed(type))
                                             : plain == wanted || Types.isNumber(plain) && Types.isNumber(wanted);
        if (fits) return new Term(Op.CONVERT, wanted, null, this);
        if (type.isAssignableFrom(Types.boxed(wanted)))
            return new Term(Op.CAST, Types.boxed(wanted), null, this).as(wanted);
        throw new Undecided(type.getTypeName() + " is no " + wanted.getTypeName());
    }

    Term uncast() {
        return op == Op.CAST ? parts[0].uncast() : this;
    }

    int slot() {
        return (Integer) detail;
    }

    boolean isReceiver() {
        return uncast().op == Op.VARIABLE && uncast().slot() == 0;
    }

    boolean mentionsReceiver() {
        for (Term part : parts) {
            if (part.mentionsReceiver()) return true;
        }
        return isReceiver();
    }

    /** Adds it and all its parts. */
    void flatten(List<Term> terms) {
        terms.add(this);
        for (Term part : parts) part.flatten(terms);
    }
}
