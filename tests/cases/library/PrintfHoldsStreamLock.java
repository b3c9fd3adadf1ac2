// mode: check
// expect: deadlock
// printf calls toString with the stream's lock held, while log prints with the object's lock held.
public class PrintfHoldsStreamLock {
    @Override
    public synchronized String toString() {
        return "account";
    }

    synchronized void log() {
        System.out.println("changed");
    }

    public static void main(String[] args) {
        PrintfHoldsStreamLock account = new PrintfHoldsStreamLock();
        new Thread(account::log).start();
        System.out.printf("%s%n", account);
    }
}
