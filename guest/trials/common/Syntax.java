package cupper.trials;

/** An expression as it is written, with names that mean nothing yet. */
final class Syntax {
    enum Kind {
        LITERAL,
        NAME,
        SELECT, // (object): the field or nested name `text`
        CALL, // (receiver or null, arguments...)
        NEW, // (arguments...); `text` is the type, here and in the next five
        NEW_ARRAY, // (length)
        ARRAY, // (items...)
        CAST,
        INSTANCE,
        CLASS,
        INDEX,
        UNARY,
        BINARY,
        CHOICE,
        LAMBDA, // (parameters..., body)
        OUTCOME, // (call): it throws the class `text`, or returns if that is null
    }

    final Kind kind;
    final String text;
    final Object value;
    final Syntax[] parts;

    Syntax(Kind kind, String text, Syntax... parts) {
        this.kind = kind;
        this.text = text;
        this.value = null;
        this.parts = parts;
    }

    Syntax(Object value) {
        this.kind = Kind.LITERAL;
        this.text = null;
        this.value = value;
        this.parts = new Syntax[0];
    }

    /** "a.b.c", or null if it is more than names. */
    String dotted() {
        if (kind == Kind.NAME) return text;
        String outer = kind == Kind.SELECT ? parts[0].dotted() : null;
        return outer == null ? null : outer + "." + text;
    }
}
