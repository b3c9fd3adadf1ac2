// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Main has joined every thread that it started, but one of them started the reader.
public class JoinLeavesGrandchild {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        Thread parent = new Thread(reader::start);
        parent.start();
        parent.join();
        x = 1;
        x = 0;
    }
}
