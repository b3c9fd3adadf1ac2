// mode: explore
// expect: exception java.lang.ArithmeticException
// input: stdin 1
// schedule: a stale read
// An overwritten value keeps its term, so the input can still be solved for.
public class StaleInputDivides {
    static int divisor, quotient;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        divisor = System.in.read() - 77;
        new Thread(() -> {
            divisor = 1;
            ready = true;
        }).start();
        if (ready) quotient = 100 / divisor;
    }
}
