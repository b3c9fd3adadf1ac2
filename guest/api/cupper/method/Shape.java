package cupper.method;

import cupper.api.Hooks;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.sosy_lab.sv_benchmarks.Verifier;

/** All the values that are tried for one type, and how to build the one that the input asks for. */
abstract class Shape {
    /** Of arrays and collections. */
    static int longest;

    final Kind kind;
    final Shape[] parts;

    /** Greater than that of any part. */
    final int height;

    private boolean isPrepared;
    private int form = -1;

    Shape(Kind kind, Shape... parts) {
        this.kind = kind;
        this.parts = parts;
        height = 1 + Arrays.stream(parts).mapToInt(part -> part.height).max().orElse(0);
    }

    /**
     * Draws all the parts before it runs any of the program's code on them. If that code fails, the last whole
     * expression of the script is then the one that failed.
     */
    abstract Object build() throws Throwable;

    /** Its form, or null if it needs none. */
    abstract String source(Dialect dialect);

    /** How the report's input space names this way to make the kind, or null where that goes without saying. */
    String summary() {
        return null;
    }

    /** What it draws when every choice is the first, as explore/method/seeds.c reads it. */
    String layout() {
        StringBuilder layout = new StringBuilder();
        for (Shape part : parts) layout.append(part.layout());
        return layout.toString();
    }

    /** Whether a program can tell one such object from an equal one. */
    boolean hasIdentity() {
        return true;
    }

    /** The script then has a form for each shape that a run can come to, and {@code space} has their summaries. */
    final void prepare(Map<String, Set<String>> space) {
        if (isPrepared) return;
        isPrepared = true;
        if (source(Dialect.REPORT) != null) form = Script.define(this::source);
        if (summary() != null) {
            space.computeIfAbsent(kind.toString(), name -> new LinkedHashSet<>()).add(summary());
        }
        for (Shape part : parts) part.prepare(space);
    }

    final Object draw() throws Throwable {
        if (form >= 0) Script.form(form);
        return build();
    }

    final Object[] drawParts() throws Throwable {
        Object[] values = new Object[parts.length];
        for (int i = 0; i < values.length; i++) values[i] = parts[i].draw();
        return values;
    }

    static int drawLength() {
        int length = Verifier.nondetInt();
        Verifier.assume(length >= 0 && length <= longest);
        return length;
    }

    /** No caller can have an object whose maker refuses it, so the path ends. A class that cannot be loaded is a fault. */
    static Throwable reject(Throwable thrown) {
        if (!(thrown instanceof LinkageError)) Hooks.discardPath();
        return thrown;
    }

    /** One of several shapes. */
    static final class Choice extends Shape {
        Choice(Kind kind, Shape... ways) {
            super(kind, ways);
        }

        @Override
        Object build() throws Throwable {
            return parts[parts.length == 1 ? 0 : Script.choose(parts.length)].draw();
        }

        @Override
        String source(Dialect dialect) {
            return null;
        }

        @Override
        String layout() {
            return parts[0].layout();
        }

        @Override
        boolean hasIdentity() {
            return Arrays.stream(parts).anyMatch(Shape::hasIdentity);
        }
    }

    /** The one {@code Class<T>}. */
    static final class ClassLiteral extends Shape {
        ClassLiteral(Kind kind) {
            super(kind);
        }

        @Override
        Object build() {
            return kind.argument(0).raw;
        }

        @Override
        String source(Dialect dialect) {
            Class<?> type = kind.argument(0).raw;
            return dialect.canName(type) ? dialect.name(type) + ".class" : "Class.forName(" + Dialect.quote(type.getName()) + ")";
        }

        @Override
        String summary() {
            return source(Dialect.REPORT);
        }

        @Override
        boolean hasIdentity() {
            return false;
        }
    }

    /** Where a type that holds itself has no other way to end. */
    static final class Null extends Shape {
        private final String place;

        Null(Kind kind, String place) {
            super(kind);
            this.place = place;
        }

        @Override
        Object build() {
            return null;
        }

        @Override
        String source(Dialect dialect) {
            return dialect.isReport() ? "null" : "(" + dialect.name(kind.raw) + ") null";
        }

        @Override
        String summary() {
            return "null inside " + place;
        }
    }
}
