// mode: check
// expect: exception java.lang.IllegalStateException
// prints: name\u0000 tail
// prints: at MessageWithNul.main
// The NUL ends neither the message nor the stack trace.
public class MessageWithNul {
    public static void main(String[] args) throws Exception {
        throw new IllegalStateException("name\0 tail");
    }
}
