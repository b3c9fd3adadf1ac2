// mode: check
// expect: ok
// The first string with some text to be interned is itself the interned one, in any thread.
public class InternInAnotherThread {
    public static void main(String[] args) {
        new Thread(() -> {
            String key = new StringBuilder("order-").append(4711).toString();
            assert key.intern() == key;
        }).start();
    }
}
