// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A thread that a hook started may run before the program ends.
public class EndAfterHooksComesLate {
    static void work() {
        assert false;
    }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> new Thread(EndAfterHooksComesLate::work).start()));
    }
}
