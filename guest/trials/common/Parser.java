package cupper.trials;

import cupper.trials.Lexer.Token;
import cupper.trials.Syntax.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the part of Java in which contracts are written. Anything else is undecided. */
final class Parser {
    private static final Map<String, Integer> PRECEDENCE = new HashMap<>();

    static {
        String[][] levels = {{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">=", "instanceof"},
                {"<<", ">>", ">>>"}, {"+", "-"}, {"*", "/", "%"}};
        for (int level = 0; level < levels.length; level++) {
            for (String symbol : levels[level]) PRECEDENCE.put(symbol, level);
        }
    }

    private final Token[] tokens;
    private int at;

    private Parser(String text) {
        tokens = Lexer.tokens(text).toArray(new Token[0]);
    }

    static Syntax parse(String text) {
        Parser parser = new Parser(text);
        Syntax whole = parser.expression();
        parser.expect("");
        return whole;
    }

    private Token peek(int ahead) {
        return tokens[Math.min(at + ahead, tokens.length - 1)];
    }

    private boolean sees(String text) {
        return peek(0).text.equals(text);
    }

    private boolean takes(String text) {
        if (!sees(text)) return false;
        at++;
        return true;
    }

    private Undecided unexpected() {
        return new Undecided("an expression cannot be read at \"" + peek(0).text + "\"");
    }

    private void expect(String text) {
        if (!takes(text)) throw unexpected();
    }

    private String word() {
        if (peek(0).kind != Lexer.Kind.WORD) throw unexpected();
        return tokens[at++].text;
    }

    private Syntax expression() {
        if (peek(1).text.equals("->") || sees("(") && peek(2).text.equals(",") && peek(5).text.equals("->")) {
            return lambda();
        }
        Syntax test = binary(0);
        if (!takes("?")) return test;
        Syntax then = expression();
        expect(":");
        return new Syntax(Kind.CHOICE, null, test, then, expression());
    }

    private Syntax lambda() {
        List<Syntax> parts = new ArrayList<>();
        boolean isListed = takes("(");
        do {
            parts.add(new Syntax(Kind.NAME, word()));
        } while (isListed && takes(","));
        if (isListed) expect(")");
        expect("->");
        parts.add(expression());
        return new Syntax(Kind.LAMBDA, null, parts.toArray(new Syntax[0]));
    }

    private Syntax binary(int loosest) {
        Syntax left = unary();
        for (Integer level; (level = PRECEDENCE.get(peek(0).text)) != null && level >= loosest;) {
            String symbol = tokens[at++].text;
            left = symbol.equals("instanceof") ? new Syntax(Kind.INSTANCE, typeName() + dimensions(), left)
                                               : new Syntax(Kind.BINARY, symbol, left, binary(level + 1));
        }
        return left;
    }

    private Syntax unary() {
        if (peek(0).kind == Lexer.Kind.SYMBOL && "-+!~".contains(peek(0).text)) {
            return new Syntax(Kind.UNARY, tokens[at++].text, unary());
        }
        String cast = cast();
        return cast == null ? suffixed(primary()) : new Syntax(Kind.CAST, cast, unary());
    }

    /** The type, or null if no cast begins here. */
    private String cast() {
        if (!sees("(") || peek(1).kind != Lexer.Kind.WORD) return null;
        int start = at++;
        String type = typeName();
        skipTypeArguments();
        type += dimensions();
        if (takes(")")) {
            boolean beginsOperand = peek(0).kind == Lexer.Kind.LITERAL || sees("(") || sees("!") || sees("~")
                    || peek(0).kind == Lexer.Kind.WORD && !sees("instanceof");
            if (beginsOperand || Types.primitive(type) != null) return type;
        }
        at = start;
        return null;
    }

    private String typeName() {
        String name = word();
        while (sees(".") && peek(1).kind == Lexer.Kind.WORD) {
            at++;
            name += "." + word();
        }
        return name;
    }

    /** Leaves a comparison alone. */
    private void skipTypeArguments() {
        if (!sees("<")) return;
        int depth = 0;
        int length = 0;
        do {
            Token token = peek(length++);
            if (token.kind == Lexer.Kind.SYMBOL && ">>>".contains(token.text)) depth -= token.text.length();
            else if (token.text.equals("<")) depth++;
            else if (token.kind == Lexer.Kind.END || token.kind != Lexer.Kind.WORD && !".,?[]".contains(token.text))
                return;
        } while (depth > 0);
        if (depth == 0) at += length;
    }

    private String dimensions() {
        String brackets = "";
        for (; sees("[") && peek(1).text.equals("]"); at += 2) brackets += "[]";
        return brackets;
    }

    private Syntax primary() {
        if (peek(0).kind == Lexer.Kind.LITERAL) return new Syntax(tokens[at++].value);
        if (takes("(")) {
            Syntax inner = expression();
            expect(")");
            return inner;
        }
        String word = word();
        switch (word) {
            case "null": return new Syntax(null);
            case "true": return new Syntax(true);
            case "false": return new Syntax(false);
            case "new": return creation();
            case "\\returns":
            case "\\throws": return outcome(word.equals("\\throws"));
            default: return takes("(") ? call(word, null) : new Syntax(Kind.NAME, word);
        }
    }

    private Syntax outcome(boolean namesClass) {
        expect("(");
        String thrown = namesClass ? typeName() : null;
        if (namesClass) expect(",");
        Syntax call = expression();
        expect(")");
        return new Syntax(Kind.OUTCOME, thrown, call);
    }

    private Syntax creation() {
        String type = typeName();
        skipTypeArguments();
        if (takes("(")) return new Syntax(Kind.NEW, type, list(new ArrayList<>(), ")"));
        String brackets = dimensions();
        if (takes("{")) return new Syntax(Kind.ARRAY, type + brackets, list(new ArrayList<>(), "}"));
        expect("[");
        Syntax length = expression();
        expect("]");
        return new Syntax(Kind.NEW_ARRAY, type + brackets + dimensions() + "[]", length);
    }

    private Syntax call(String name, Syntax receiver) {
        List<Syntax> parts = new ArrayList<>();
        parts.add(receiver);
        return new Syntax(Kind.CALL, name, list(parts, ")"));
    }

    private Syntax[] list(List<Syntax> items, String end) {
        if (!takes(end)) {
            do {
                items.add(expression());
            } while (takes(","));
            expect(end);
        }
        return items.toArray(new Syntax[0]);
    }

    private Syntax suffixed(Syntax base) {
        while (sees(".") || sees("[")) {
            String brackets = dimensions();
            if (!brackets.isEmpty() || sees(".") && peek(1).text.equals("class")) {
                if (base.dotted() == null) throw unexpected();
                expect(takes("::") ? "new" : takes(".") ? "class" : ".");
                base = new Syntax(Kind.CLASS, base.dotted() + brackets);
            } else if (takes("[")) {
                base = new Syntax(Kind.INDEX, null, base, expression());
                expect("]");
            } else {
                at++;
                skipTypeArguments();
                String name = word();
                base = takes("(") ? call(name, base) : new Syntax(Kind.SELECT, name, base);
            }
        }
        return base;
    }
}
