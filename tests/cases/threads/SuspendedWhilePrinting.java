// mode: check
// expect: deadlock
// release: 17
// prints: is suspended
@SuppressWarnings("removal")
public class SuspendedWhilePrinting {
    public static void main(String[] args) {
        Thread worker = new Thread(() -> System.out.print('w'));
        worker.start();
        worker.suspend();
        System.out.print('m');
        worker.resume();
    }
}
