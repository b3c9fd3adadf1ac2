package cupper.trials;

import cupper.trials.Term.Op;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Terms as lists for the solver, each an operation with its operands. The solver knows integers and logic. Anything
 * else is an atom, of which it knows only that equal terms have equal values. A reference is an int, and null is 0.
 */
final class Formulas {
    static final List<Object> TRUE = Arrays.asList("constant", "Z", 1L);
    static final List<Object> FALSE = Arrays.asList("constant", "Z", 0L);

    private static final long SMALL_SIZE = 6;
    private static final long SMALL_FIELD = 16;

    /** By number. */
    final List<Term> atoms = new ArrayList<>();

    /** What is true of the atoms, and what would make them easy to build. */
    List<Object> facts = TRUE;

    List<Object> wishes = TRUE;

    private final Members members;
    private final Map<String, List<Object>> known = new HashMap<>();

    Formulas(Members members) {
        this.members = members;
    }

    static List<Object> and(List<Object> first, List<Object> second) {
        if (first == TRUE || second == FALSE) return second;
        return second == TRUE || first == FALSE ? first : Arrays.asList("&&", first, second);
    }

    static List<Object> or(List<Object> first, List<Object> second) {
        return not(and(not(first), not(second)));
    }

    static List<Object> not(List<Object> condition) {
        return condition == TRUE ? FALSE : condition == FALSE ? TRUE : Arrays.asList("!", condition);
    }

    private static String sortOf(Class<?> type) {
        return type == boolean.class ? "Z" : type == long.class || Types.isReal(type) ? "J" : "I";
    }

    private static List<Object> number(Class<?> type, long value) {
        return Arrays.asList("constant", sortOf(type), value);
    }

    List<Object> equal(Term first, Term second) {
        if (!sortOf(first.type).equals(sortOf(second.type))) return FALSE;
        List<Object> one = of(first);
        List<Object> other = of(second);
        if (one.equals(other)) return TRUE;
        return first.type == boolean.class ? Arrays.asList("?", one, other, not(other))
                                           : Arrays.asList("==", one, other);
    }

    List<Object> of(Term given) {
        Term term = essence(given);
        Term[] parts = term.parts;
        if (Types.isReal(term.type) && term.op != Op.CHOICE
                || term.op != Op.CHOICE && parts.length > 0 && Types.isReal(parts[0].type)) {
            return atom(term);
        }
        switch (term.op) {
            case CONSTANT:
                if (term.type == boolean.class) return (Boolean) term.detail ? TRUE : FALSE;
                if (term.detail == null) return number(int.class, 0);
                return term.type.isPrimitive() ? number(term.type, Types.number(term.detail).longValue()) : atom(term);
            case NOT: return not(of(parts[0]));
            case AND: return and(of(parts[0]), of(parts[1]));
            case OR: return or(of(parts[0]), of(parts[1]));
            case CHOICE: return Arrays.asList("?", of(parts[0]), of(parts[1]), of(parts[2]));
            case EQUAL: return equal(parts[0], parts[1]);
            case LESS: return Arrays.asList("<", of(parts[0]), of(parts[1]));
            case AT_MOST: return not(Arrays.asList("<", of(parts[1]), of(parts[0])));
            case ARITHMETIC: return Arrays.asList(term.detail, of(parts[0]), of(parts[1]));
            case NEGATE: return Arrays.asList("-", number(term.type, 0), of(parts[0]));
            case CONVERT:
                return Types.isNumber(term.type) && Types.isNumber(parts[0].type) ? narrowed(of(parts[0]), term.type)
                                                                                  : atom(term);
            default: return atom(term);
        }
    }

    private static List<Object> narrowed(List<Object> value, Class<?> type) {
        long width = type == long.class ? 64 : type == int.class ? 32 : type == byte.class ? 8 : 16;
        List<Object> cut = Arrays.asList("signed", width, value);
        return width >= 32 ? cut : Arrays.asList(type == char.class ? "unsigned" : "signed", 32L, cut);
    }

    /** Without what can only throw, and with the JDK's simplest methods spelled out. */
    private Term essence(Term term) {
        Term[] parts = term.parts;
        if (term.op == Op.CAST || term.op == Op.HOLDS) return essence(parts[0]);
        if (term.op == Op.CHOICE && parts[0].op == Op.HOLDS && term.detail == null) {
            if (hasNoValue(parts[1])) return essence(parts[2]);
            if (hasNoValue(parts[2])) return essence(parts[1]);
        }
        if (term.op != Op.CALL || !Types.isJdk(((Member) term.detail).getDeclaringClass())) return term;
        Class<?> owner = ((Member) term.detail).getDeclaringClass();
        String name = ((Member) term.detail).getName();
        if (owner == java.util.Objects.class && name.equals("requireNonNull")) return essence(parts[0]);
        if (name.equals("isEmpty")
                && (owner == String.class || Collection.class.isAssignableFrom(owner)
                        || Map.class.isAssignableFrom(owner))) {
            Executable size =
                    Overloads.choose(members.overloads(owner, owner == String.class ? "length" : "size"), new Term[0]);
            return Operators.binary("==", new Term(Op.CALL, int.class, size, parts), Term.constant(0));
        }
        if (term.type != int.class&& term.type != long.class) return term;
        if (owner == Math.class && (name.equals("min") || name.equals("max"))) {
            return Operators.choice(
                    Operators.binary(name.equals("min") ? "<" : ">", parts[0], parts[1]), parts[0], parts[1]);
        }
        if (owner == Math.class && name.equals("abs")) {
            return Operators.choice(
                    Operators.binary("<", parts[0], Term.constant(0)), Operators.unary("-", parts[0]), parts[0]);
        }
        if ((owner != Integer.class && owner != Long.class) || !name.equals("compare")) return term;
        Term unlessLess =
                Operators.choice(Operators.binary("==", parts[0], parts[1]), Term.constant(0), Term.constant(1));
        return Operators.choice(Operators.binary("<", parts[0], parts[1]), Term.constant(-1), unlessLess);
    }

    private static boolean hasNoValue(Term term) {
        if (term.op == Op.CHOICE) return hasNoValue(term.parts[1]) && hasNoValue(term.parts[2]);
        return term.op == Op.THROW || term.op == Op.UNKNOWN;
    }

    private List<Object> atom(Term term) {
        String key = sortOf(term.type) + key(term, new ArrayList<>());
        if (known.containsKey(key)) return known.get(key);
        List<Object> atom = Arrays.asList("atom", sortOf(term.type), (long) atoms.size());
        atoms.add(term);
        if (term.type == char.class || term.type == byte.class || term.type == short.class)
            atom = narrowed(atom, term.type);
        known.put(key, atom);
        String name = term.op == Op.CALL && term.parts.length == 1 && Types.isJdk(term.parts[0].type)
                ? ((Member) term.detail).getName()
                : "";
        if (term.type == int.class && (term.op == Op.LENGTH || name.equals("size") || name.equals("length"))) {
            facts = and(facts, Arrays.asList("<", number(int.class, -1), atom));
            wishes = and(wishes, Arrays.asList("<", atom, number(int.class, SMALL_SIZE)));
        }
        if (term.op == Op.FIELD && (term.type == int.class || term.type == long.class)) {
            wishes = and(wishes,
                    and(Arrays.asList("<", number(term.type, -SMALL_FIELD), atom),
                            Arrays.asList("<", atom, number(term.type, SMALL_FIELD))));
        }
        if (term.isReceiver() || term.op == Op.CONSTANT && !term.type.isPrimitive()) {
            facts = and(facts, not(Arrays.asList("==", atom, number(int.class, 0))));
        }
        return atom;
    }

    /** Equal for terms that have equal values. {@code bound} has the variables in scope, outermost first. */
    String key(Term given, List<Object> bound) {
        Term term = essence(given);
        if (term.op == Op.CONSTANT) return new Source().literal(term.detail);
        if (term.op == Op.UNKNOWN) return "?" + System.identityHashCode(term);
        if (term.op == Op.VARIABLE)
            return bound.contains(term.detail) ? "k" + bound.indexOf(term.detail) : "v" + term.detail;
        int outer = bound.size();
        for (int i = 0; term.op == Op.LAMBDA && i < term.parts.length - 1; i++) bound.add(term.parts[i].detail);
        List<String> parts = new ArrayList<>();
        for (Term part : term.parts) parts.add(key(part, bound));
        bound.subList(outer, bound.size()).clear();
        if (term.op == Op.EQUAL || term.op == Op.ARITHMETIC && "+*&|^".contains((String) term.detail)) parts.sort(null);
        Object detail = term.detail;
        if (detail instanceof Field)
            detail = ((Field) detail).getDeclaringClass().getName() + "." + ((Field) detail).getName();
        if (detail instanceof Executable) {
            String full = Members.key((Executable) detail);
            boolean isVirtual = Members.hasReceiver((Member) detail)
                    && !java.lang.reflect.Modifier.isPrivate(((Member) detail).getModifiers());
            detail = isVirtual ? full.substring(full.indexOf('#')) : full;
        }
        boolean needsType = term.op == Op.CONVERT || term.op == Op.ARRAY || term.op == Op.NEW_ARRAY;
        return term.op.ordinal() + ":" + (needsType ? term.type.getName() : detail) + parts;
    }
}
