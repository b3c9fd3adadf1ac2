// mode: check
// expect: ok
// A private lock orders too, once its object is published.
public class LockedConstructor {
    static class Account {
        final Object lock = new Object();
        int balance;

        Account() { synchronized (lock) { balance = 42; } }

        int balance() { synchronized (lock) { return balance; } }
    }

    static Account shared;

    public static void main(String[] args) throws Exception {
        both(() -> shared = new Account(), () -> {
            Account seen = shared;
            assert seen == null || seen.balance() == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
