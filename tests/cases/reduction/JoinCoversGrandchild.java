// mode: check
// grade: basic
// expect: ok
// The twin of JoinLeavesGrandchild. Main joins the reader too.
public class JoinCoversGrandchild {
    static int x;

    public static void main(String[] args) throws InterruptedException {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        Thread parent = new Thread(reader::start);
        parent.start();
        parent.join();
        reader.join();
        x = 1;
        x = 0;
    }
}
