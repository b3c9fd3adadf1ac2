// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can end between two calls of isAlive, so the query is itself a visible step.
public class ExitBetweenTwoQueries {
    public static void main(String[] args) {
        Thread worker = new Thread(() -> {});
        worker.start();
        boolean before = worker.isAlive();
        boolean after = worker.isAlive();
        assert before == after;
    }
}
