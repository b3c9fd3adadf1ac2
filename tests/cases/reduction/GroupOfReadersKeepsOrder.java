// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The last of many readers is one of a group, and the only one that main has not joined before it writes.
public class GroupOfReadersKeepsOrder {
    static int value, seen;

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 30; i++) {
            Thread reader = new Thread(() -> { assert value == 0; });
            reader.start();
            reader.join();
        }
        Thread last = new Thread(() -> seen = value);
        last.start();
        Thread.yield(); // so the read is recorded first
        value = 1;
        value = 0;
        last.join();
        assert seen == 0;
    }
}
