package cupper.trials;

import cupper.trials.Term.Op;

/** The types and the values of Java's operators. */
final class Operators {
    private Operators() {}

    static Term unary(String symbol, Term operand) {
        if (symbol.equals("!")) return Term.condition(Op.NOT, operand.as(boolean.class));
        Term number = operand.as(Types.promoted(operand.type, int.class));
        if (symbol.equals("+")) return number;
        if (symbol.equals("~")) return binary("^", number, Term.constant(-1));
        return number.op == Op.CONSTANT ? Term.constant(negated(number.detail))
                                        : new Term(Op.NEGATE, number.type, null, number);
    }

    static Term binary(String symbol, Term left, Term right) {
        boolean isLogical = Types.unboxed(left.type) == boolean.class;
        switch (symbol) {
            case "&&": return Term.condition(Op.AND, left.as(boolean.class), right.as(boolean.class));
            case "||": return Term.condition(Op.OR, left.as(boolean.class), right.as(boolean.class));
            case "!=": return Term.condition(Op.NOT, binary("==", left, right));
            case ">": return binary("<", right, left);
            case ">=": return binary("<=", right, left);
            case "<": return numeric(Op.LESS, null, left, right);
            case "<=": return numeric(Op.AT_MOST, null, left, right);
            case "==":
                if (!left.type.isPrimitive() && !right.type.isPrimitive()) return Term.condition(Op.EQUAL, left, right);
                return isLogical ? Term.condition(Op.EQUAL, left.as(boolean.class), right.as(boolean.class))
                                 : numeric(Op.EQUAL, null, left, right);
            case "<<":
            case ">>":
            case ">>>":
                Class<?> type = Types.promoted(left.type, int.class);
                return new Term(Op.ARITHMETIC, type, symbol, left.as(type), right.as(int.class));
            default:
                if (symbol.equals("+") && (left.type == String.class || right.type == String.class)) {
                    return new Term(Op.CONCAT, String.class, null, left, right);
                }
                return !isLogical ? numeric(Op.ARITHMETIC, symbol, left, right)
                                  : binary(symbol.equals("^")          ? "!="
                                                  : symbol.equals("&") ? "&&"
                                                                       : "||",
                                          left, right);
        }
    }

    private static Term numeric(Op op, String symbol, Term left, Term right) {
        Class<?> type = Types.promoted(left.type, right.type);
        return new Term(op, op == Op.ARITHMETIC ? type : boolean.class, symbol, left.as(type), right.as(type));
    }

    static Term choice(Term test, Term then, Term otherwise) {
        Class<?> type = common(then, otherwise);
        return new Term(Op.CHOICE, type, null, test.as(boolean.class), then.as(type), otherwise.as(type));
    }

    private static Class<?> common(Term first, Term second) {
        if (first.type == second.type) return first.type;
        if (Types.isNumber(Types.unboxed(first.type)) && Types.isNumber(Types.unboxed(second.type))) {
            if (holds(first.type, second) || Types.unboxed(second.type) == first.type) return first.type;
            if (holds(second.type, first) || Types.unboxed(first.type) == second.type) return second.type;
            return Types.promoted(first.type, second.type);
        }
        Class<?> other = Types.boxed(second.type);
        if (Types.widens(Types.boxed(first.type), other)) return other;
        Class<?> type = Types.boxed(first.type);
        while (type != null && !Types.widens(other, type)) type = type.getSuperclass();
        return type == null ? Object.class : type;
    }

    /** Whether the term is an int constant that a narrower type has room for. */
    private static boolean holds(Class<?> narrow, Term term) {
        return term.op == Op.CONSTANT && term.type == int.class && Types.isNumber(narrow)
                && Types.widens(narrow, int.class)
                && Types.cast(Types.cast(term.detail, narrow), int.class).equals(term.detail);
    }

    static Object negated(Object value) {
        if (value instanceof Integer) return -(Integer) value;
        if (value instanceof Long) return -(Long) value;
        if (value instanceof Float) return -(Float) value;
        return -(Double) value;
    }

    static boolean compare(Op op, Class<?> type, Object left, Object right) {
        if (!type.isPrimitive()) return left == right;
        if (!Types.isReal(type) && op == Op.EQUAL) return left.equals(right);
        if (Types.isReal(type)) {
            double first = ((Number) left).doubleValue();
            double second = ((Number) right).doubleValue();
            return op != Op.LESS && first == second || op != Op.EQUAL && first < second;
        }
        long first = ((Number) left).longValue();
        long second = ((Number) right).longValue();
        return first < second || op == Op.AT_MOST && first == second;
    }

    /** An int's result is yet to be cut to 32 bits. */
    static long integral(String symbol, long left, long right, boolean isInt) throws Raised {
        int distance = (int) right & (isInt ? 31 : 63);
        if (right == 0 && (symbol.equals("/") || symbol.equals("%"))) throw new Raised(ArithmeticException.class);
        switch (symbol.charAt(0)) {
            case '+': return left + right;
            case '-': return left - right;
            case '*': return left * right;
            case '/': return left / right;
            case '%': return left % right;
            case '&': return left & right;
            case '|': return left | right;
            case '^': return left ^ right;
            case '<': return left << distance;
            default: return symbol.equals(">>") ? left >> distance : (isInt ? left & 0xffffffffL : left) >>> distance;
        }
    }

    /** A double has so many digits that rounding its result to a float gives what floats would. */
    static double real(String symbol, double left, double right) {
        switch (symbol.charAt(0)) {
            case '+': return left + right;
            case '-': return left - right;
            case '*': return left * right;
            case '/': return left / right;
            case '%': return left % right;
            default: throw new Undecided(symbol + " on reals");
        }
    }
}
