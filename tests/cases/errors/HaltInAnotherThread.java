// mode: check
// expect: exit
// prints: exit with status 2, in thread Thread-0
// Any way of ending with another status counts.
public class HaltInAnotherThread {
    public static void main(String[] args) throws Exception {
        new Thread(() -> Runtime.getRuntime().halt(2)).start();
    }
}
