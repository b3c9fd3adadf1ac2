// mode: check
// expect: exit
// One schedule ends with status 1, which is how this program says that it failed.
public class ExitStatusAfterLostUpdate {
    static int count;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        if (count != 2) {
            System.err.println("FAILED");
            System.exit(1);
        }
    }
}
