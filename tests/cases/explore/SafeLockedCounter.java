// mode: explore
// input: stdin 2
// expect: ok
// No input and no schedule loses an update.
public class SafeLockedCounter {
    static int total;

    static synchronized void add(int amount) {
        total += amount > 100 ? 100 : amount;
    }

    public static void main(String[] args) throws Exception {
        int first = System.in.read(), second = System.in.read();
        Thread other = new Thread(() -> add(first));
        other.start();
        add(second);
        other.join();
        assert total == Math.min(first, 100) + Math.min(second, 100);
    }
}
