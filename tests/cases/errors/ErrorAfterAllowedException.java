// mode: check
// expect: exception java.lang.ArithmeticException
// options: --allow java.lang.IllegalArgumentException
// A subclass is allowed too, its handler runs, and the other threads go on.
public class ErrorAfterAllowedException {
    static int divisor = 1;

    public static void main(String[] args) throws Exception {
        Thread doomed = new Thread(() -> Integer.parseInt("x"));
        doomed.setUncaughtExceptionHandler((thread, failure) -> divisor = 0);
        doomed.start();
        doomed.join();
        System.out.println(1 / divisor);
    }
}
