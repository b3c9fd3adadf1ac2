// mode: check
// release: 25
// expect: deadlock
// Unlike on JDK 21.
public class PrintlnTakesStreamMonitorOn25 {
    public static void main(String[] args) throws Exception {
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
