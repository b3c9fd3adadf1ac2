// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Two threads that go round for ever are a set in every state, and the others must still get their turn.
public class EndlessPairPutsOthersOff {
    static volatile int spun, value;

    static void spin(int mark) {
        Thread spinner = new Thread(() -> {
            while (true) spun = mark;
        });
        spinner.setDaemon(true);
        spinner.start();
    }

    public static void main(String[] args) throws Exception {
        spin(1);
        spin(2);
        both(()
                        -> { assert value != 1; },
                () -> {
                    value = 1;
                    value = 2;
                });
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
