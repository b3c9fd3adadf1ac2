// mode: check
// expect: exception java.lang.AssertionError
// Asking about one thread tells nothing of a second.
public class StateOfAnotherThread {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        Thread bystander = new Thread(() -> Thread.yield());
        bystander.start();
        both(() -> { data = 42; ready = true; }, () -> {
            boolean isReady = ready;
            assert !isReady || bystander.getState() == Thread.State.TERMINATED || data == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
