// mode: check
// expect: exception java.lang.AssertionError
// Less than a day is a timeout like any other.
public class WaitOfHoursMayExpire {
    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(Thread::yield);
        worker.start();
        worker.join(23 * 3_600_000);
        assert !worker.isAlive();
    }
}
