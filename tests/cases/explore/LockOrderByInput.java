// mode: explore
// input: stdin 2
// expect: deadlock
// schedule: yes
// The input picks the locks, and the schedule makes the deadlock.
public class LockOrderByInput {
    static final Object[] ACCOUNTS = {new Object(), new Object(), new Object()};
    static int transfers;

    static void transfer(int from, int to) {
        synchronized (ACCOUNTS[from]) {
            synchronized (ACCOUNTS[to]) {
                transfers++;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        int from = System.in.read() % 3, to = System.in.read() % 3;
        new Thread(() -> transfer(from, to)).start();
        transfer(1, 2);
    }
}
