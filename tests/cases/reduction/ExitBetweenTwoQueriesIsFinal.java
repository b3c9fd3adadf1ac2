// mode: check
// grade: basic
// expect: ok
// The twin of ExitBetweenTwoQueries. A thread that has ended stays so.
public class ExitBetweenTwoQueriesIsFinal {
    public static void main(String[] args) {
        Thread worker = new Thread(() -> {});
        worker.start();
        boolean before = worker.isAlive();
        boolean after = worker.isAlive();
        assert before || !after;
    }
}
