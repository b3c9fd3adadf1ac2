// mode: check
// release: 21
// expect: ok
// On JDK 21 println takes an internal lock and not the stream's monitor, so there is no cycle.
public class PrintlnIgnoresStreamMonitor {
    public static void main(String[] args) {
        Object lock = new Object();
        new Thread(() -> {
            synchronized (lock) {
                System.out.println("working");
            }
        }).start();
        synchronized (System.out) {
            synchronized (lock) {}
        }
    }
}
