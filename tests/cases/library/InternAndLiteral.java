// mode: check
// expect: ok
// On each path a literal and an interned string agree, and whichever came first is the one.
public class InternAndLiteral {
    static String literal() {
        return "order-4711";
    }

    public static void main(String[] args) throws Exception {
        new Thread(() -> {}).start();
        boolean isLiteralFirst = new java.util.Random().nextBoolean();
        if (isLiteralFirst) literal();
        String own = new StringBuilder("order-").append(4711).toString();
        assert (own.intern() == own) != isLiteralFirst;
        assert own.intern() == literal();
    }
}
