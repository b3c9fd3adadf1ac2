package cupper.trials;

import cupper.trials.Term.Op;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Quantifiers, sums and folds: pipelines that begin with {@code IntStream.range}. A stage's type is its items'. */
final class Pipelines {
    private static final int LONGEST = 1 << 20;
    private static final List<String> MIDDLE = java.util.Arrays.asList("filter", "boxed", "map", "mapToInt",
            "mapToLong", "mapToDouble", "mapToObj", "asLongStream", "asDoubleStream");

    private interface Sink {
        /** False stops the stream. */
        boolean takes(Object item) throws Raised;
    }

    private Pipelines() {}

    /** Null if the call is no part of such a pipeline. */
    static Term bind(Binder binder, Class<?> type, Term stream, Syntax call) {
        Syntax[] parts = call.parts;
        if (type == IntStream.class && call.text.equals("range") && parts.length == 3) {
            return new Term(Op.RANGE, int.class, null, binder.bind(parts[1]).as(int.class),
                    binder.bind(parts[2]).as(int.class));
        }
        if (stream == null || stream.op != Op.RANGE && !(stream.op == Op.STAGE && MIDDLE.contains(stream.detail)))
            return null;
        Class<?> item = stream.type;
        String name = call.text;
        switch (name + "/" + (parts.length - 1)) {
            case "boxed/0": return new Term(Op.STAGE, item, name, stream);
            case "asLongStream/0": return new Term(Op.STAGE, long.class, name, stream);
            case "asDoubleStream/0": return new Term(Op.STAGE, double.class, name, stream);
            case "filter/1": return new Term(Op.STAGE, item, name, stream, binder.lambda(parts[1], item));
            case "map/1":
            case "mapToInt/1":
            case "mapToLong/1":
            case "mapToDouble/1":
            case "mapToObj/1":
                Term mapping = binder.lambda(parts[1], item);
                return new Term(Op.STAGE, mapped(stream, name, mapping.type), name, stream, mapping);
            case "allMatch/1":
            case "anyMatch/1":
            case "noneMatch/1": return new Term(Op.STAGE, boolean.class, name, stream, binder.lambda(parts[1], item));
            case "count/0": return new Term(Op.STAGE, long.class, name, stream);
            case "toArray/0":
                return new Term(Op.STAGE, Types.arrayOf(isBoxed(stream) ? Object.class : item), name, stream);
            case "toArray/1":
                if (parts[1].kind != Syntax.Kind.CLASS) break;
                return new Term(Op.STAGE, binder.type(parts[1].text), name, stream);
            case "reduce/2":
            case "reduce/3":
                Term start = binder.bind(parts[1]);
                Class<?> total = parts.length == 3 ? item : start.type == Types.NULL ? Object.class : start.type;
                return new Term(Op.STAGE, total, name, stream, start.as(total), binder.lambda(parts[2], total, item));
            case "sum/0":
            case "findFirst/0":
            case "max/0":
            case "min/0":
                if (isBoxed(stream) || Types.isReal(item)) break;
                Class<?> optional = item == int.class ? OptionalInt.class : OptionalLong.class;
                return new Term(Op.STAGE, name.equals("sum") ? item : optional, name, stream);
            default: break;
        }
        throw new Undecided("the stage " + name + " of a stream is not known");
    }

    private static boolean isBoxed(Term stream) {
        if (stream.op == Op.RANGE) return false;
        if (stream.detail.equals("filter") || stream.detail.equals("map")) return isBoxed(stream.parts[0]);
        return stream.detail.equals("boxed") || stream.detail.equals("mapToObj");
    }

    private static Class<?> mapped(Term stream, String name, Class<?> body) {
        switch (name) {
            case "mapToInt": return int.class;
            case "mapToLong": return long.class;
            case "mapToDouble": return double.class;
            default: return name.equals("map") && !isBoxed(stream) ? stream.type : body;
        }
    }

    private static Object fitted(Object value, Class<?> type) throws Raised {
        if (!type.isPrimitive()) return value;
        if (value == null) throw new Raised(NullPointerException.class);
        return Types.cast(value, type);
    }

    /** Whether it ran to its end. */
    private static boolean feed(Evaluation evaluation, Term stream, Sink sink) throws Raised {
        if (stream.op == Op.RANGE) {
            int from = (Integer) evaluation.value(stream.parts[0]);
            int to = (Integer) evaluation.value(stream.parts[1]);
            for (int index = from; index < to; index++) {
                if (index - from == LONGEST) throw new Undecided("a range is too long");
                if (!sink.takes(index)) return false;
            }
            return true;
        }
        Term source = stream.parts[0];
        if (stream.parts.length == 1) return feed(evaluation, source, item -> sink.takes(fitted(item, stream.type)));
        Term lambda = stream.parts[1];
        return feed(evaluation, source,
                stream.detail.equals("filter")
                ? item
                -> !(Boolean) evaluation.apply(lambda, item) || sink.takes(item)
                : item -> sink.takes(fitted(evaluation.apply(lambda, item), stream.type)));
    }

    static Object value(Evaluation evaluation, Term end) throws Raised {
        if (end.op == Op.RANGE || MIDDLE.contains(end.detail)) throw new Undecided("a stream has no end");
        Term stream = end.parts[0];
        String name = (String) end.detail;
        if (name.endsWith("Match")) {
            Boolean usual = name.equals("allMatch");
            return feed(evaluation, stream, item -> evaluation.apply(end.parts[1], item).equals(usual))
                    != name.equals("anyMatch");
        }
        if (name.equals("reduce")) {
            Object[] total = {evaluation.value(end.parts[1])};
            feed(evaluation, stream, item -> {
                total[0] = fitted(evaluation.apply(end.parts[2], total[0], item), end.type);
                return true;
            });
            return total[0];
        }
        List<Object> items = new ArrayList<>();
        feed(evaluation, stream, item -> items.add(item) && !name.equals("findFirst"));
        if (name.equals("count")) return (long) items.size();
        if (name.equals("toArray")) {
            Object array = Array.newInstance(end.type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
            return array;
        }
        long total = items.isEmpty() ? 0 : ((Number) items.get(0)).longValue();
        for (int i = 1; i < items.size(); i++) {
            long item = ((Number) items.get(i)).longValue();
            total = name.equals("sum")   ? total + item
                    : name.equals("max") ? Math.max(total, item)
                                         : Math.min(total, item);
        }
        if (name.equals("sum")) return Types.cast(total, end.type);
        if (end.type == OptionalInt.class) return items.isEmpty() ? OptionalInt.empty() : OptionalInt.of((int) total);
        return items.isEmpty() ? OptionalLong.empty() : OptionalLong.of(total);
    }
}
