// mode: check
// expect: exception java.lang.AssertionError
// Either thread's string may be the first.
public class InternRace {
    static String key() {
        return new StringBuilder("order-").append(4711).toString();
    }

    public static void main(String[] args) throws Exception {
        new Thread(() -> key().intern()).start();
        String own = key();
        assert own.intern() == own;
    }
}
