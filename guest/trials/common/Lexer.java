package cupper.trials;

import java.util.ArrayList;
import java.util.List;

/** Cuts a contract's expression into Java's tokens. */
final class Lexer {
    enum Kind { WORD, LITERAL, SYMBOL, END }

    static final class Token {
        final Kind kind;
        final String text;
        final Object value;

        Token(Kind kind, String text, Object value) {
            this.kind = kind;
            this.text = text;
            this.value = value;
        }
    }

    private static final String PAIRS = "&& || == != <= >= -> << >> ::";
    private static final String TRIES = "((java.util.function.BooleanSupplier) () -> { try { ";
    private static final String RETURNS = "; return true; } catch (Throwable $t) { return false; } }).getAsBoolean()";
    private static final String THROWS =
            "; return false; } catch (Throwable $t) { return $t.getClass().getName().equals(\"";
    private static final String THROWS_END = "\"); } }).getAsBoolean()";

    private final char[] text;
    private int at;

    private Lexer(String text) {
        this.text = text.toCharArray();
    }

    static List<Token> tokens(String text) {
        Lexer lexer = new Lexer(text);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.get(tokens.size() - 1).kind != Kind.END);
        return tokens;
    }

    /** Puts the report's {@code \returns(call)} and {@code \throws(E, call)} for the lambdas that try a call. */
    static String brief(String java) {
        if (!java.contains(TRIES)) return java;
        Lexer lexer = new Lexer(java);
        StringBuilder brief = new StringBuilder();
        List<Integer> open = new ArrayList<>();
        while (lexer.at < java.length()) {
            int start = lexer.at;
            char first = lexer.text[start];
            boolean mayClose = first == ';' && !open.isEmpty();
            if (first == '(' && java.startsWith(TRIES, start)) {
                open.add(brief.length());
                lexer.at += TRIES.length();
            } else if (mayClose && java.startsWith(RETURNS, start)) {
                brief.insert(open.remove(open.size() - 1), "\\returns(").append(')');
                lexer.at += RETURNS.length();
            } else if (mayClose && java.startsWith(THROWS, start) && java.indexOf(THROWS_END, start) > 0) {
                int end = java.indexOf(THROWS_END, start);
                String thrown = java.substring(start + THROWS.length(), end);
                brief.insert(open.remove(open.size() - 1), "\\throws(" + thrown + ", ").append(')');
                lexer.at = end + THROWS_END.length();
            } else {
                if (first == '"' || first == '\'') lexer.quoted();
                else lexer.at++;
                brief.append(lexer.text, start, lexer.at - start);
            }
        }
        return open.isEmpty() ? brief.toString() : java;
    }

    /** A name as the class file has it. */
    static String unescaped(String name) {
        if (name.indexOf('\\') < 0) return name;
        Lexer lexer = new Lexer(name);
        StringBuilder plain = new StringBuilder();
        while (lexer.at < name.length()) plain.append(lexer.character());
        return plain.toString();
    }

    private char peek(int ahead) {
        return at + ahead < text.length ? text[at + ahead] : 0;
    }

    private Token next() {
        while (at < text.length && text[at] <= ' ') at++;
        if (at == text.length) return new Token(Kind.END, "", null);
        int start = at;
        char first = text[at];
        if (isDigit(first)) return number();
        if (first == '"' || first == '\'') {
            String value = quoted();
            if (first == '\'' && value.length() != 1) throw new Undecided("a malformed character");
            return new Token(Kind.LITERAL, since(start), first == '"' ? value.intern() : (Object) value.charAt(0));
        }
        if (isInWord(first)) {
            while (isInWord(peek(0))) at++;
            String word = since(start);
            return new Token(Kind.WORD,
                    first == '\\' && text[start + Math.min(1, word.length() - 1)] != 'u' ? word : unescaped(word),
                    null);
        }
        char second = peek(1);
        at++;
        if (second > ' ' && "&|=<>:".indexOf(second) >= 0 && PAIRS.contains(new String(text, start, 2))) at++;
        if (first == '>' && second == '>' && peek(0) == '>') at++;
        return new Token(Kind.SYMBOL, since(start), null);
    }

    private String since(int start) {
        return new String(text, start, at - start);
    }

    private static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    private static boolean isInWord(char letter) {
        return letter >= 'a' && letter <= 'z' || letter >= 'A' && letter <= 'Z' || isDigit(letter) || letter == '_'
                || letter == '$' || letter == '\\' || letter > '~';
    }

    private Token number() {
        int start = at;
        boolean isHex = peek(1) == 'x' || peek(1) == 'X';
        while (isInWord(peek(0)) || peek(0) == '.'
                || (peek(0) == '-' || peek(0) == '+') && !isHex && (text[at - 1] | ' ') == 'e') {
            at++;
        }
        String written = since(start);
        char last = (char) (text[at - 1] | ' ');
        String digits = written.substring(isHex ? 2 : 0, written.length() - (last == 'l' ? 1 : 0));
        try {
            if (!isHex && last == 'f') return new Token(Kind.LITERAL, written, Float.valueOf(written));
            if (!isHex && (last == 'd' || written.contains(".") || written.contains("e") || written.contains("E"))) {
                return new Token(Kind.LITERAL, written, Double.valueOf(written));
            }
            long value = Long.parseUnsignedLong(digits, isHex ? 16 : 10);
            return new Token(Kind.LITERAL, written, last == 'l' ? (Object) value : (Object) (int) value);
        } catch (NumberFormatException malformed) {
            throw new Undecided("the number " + written + " cannot be read");
        }
    }

    private String quoted() {
        char quote = text[at++];
        StringBuilder value = new StringBuilder();
        while (at < text.length && text[at] != quote) value.append(character());
        if (at++ == text.length) throw new Undecided("a literal has no end");
        return value.toString();
    }

    private char character() {
        if (text[at++] != '\\' || at == text.length) return text[at - 1];
        boolean isUnicode = peek(0) == 'u';
        if (!isUnicode && !isDigit(peek(0))) {
            int index = "btnfrs".indexOf(text[at++]);
            return index < 0 ? text[at - 1] : "\b\t\n\f\r ".charAt(index);
        }
        int radix = isUnicode ? 16 : 8;
        int most = isUnicode ? 4 : peek(0) <= '3' ? 3 : 2;
        int code = 0;
        if (isUnicode) at++;
        while (most-- > 0 && Character.digit(peek(0), radix) >= 0)
            code = code * radix + Character.digit(text[at++], radix);
        return (char) code;
    }
}
