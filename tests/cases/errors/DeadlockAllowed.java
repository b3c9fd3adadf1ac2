// mode: check
// expect: ok
// options: --allow deadlock --allow hang
// Nor is a deadlock.
public class DeadlockAllowed {
    public static void main(String[] args) throws Exception {
        Thread.currentThread().join();
    }
}
