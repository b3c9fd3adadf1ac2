package cupper.trials;

/** A call did what a clause rules out. */
final class Breach {
    /** What the clause says, and what happened, as in "returns 3". */
    final String expected;

    final String actual;

    /** As a report has it. */
    String clause;

    /** Null unless the clause is a case. */
    Clauses.Case item;

    Breach(String expected, String actual) {
        this.expected = expected;
        this.actual = actual;
    }

    Breach of(Clauses.Case breached) {
        item = breached;
        clause = "when " + Source.ascii(breached.text.when);
        return this;
    }

    Breach of(String text) {
        clause = Source.ascii(text);
        return this;
    }
}
