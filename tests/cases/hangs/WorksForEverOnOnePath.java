// mode: check
// expect: hang
// After a lost update the count steps past its goal, and other paths end.
public class WorksForEverOnOnePath {
    static volatile int count;

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        while (count != 0) {
            count = (count + 2) % 8;
        }
    }
}
