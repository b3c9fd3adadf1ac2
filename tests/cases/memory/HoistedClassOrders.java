// mode: check
// expect: ok
// Whoever uses a class second comes after what the first had done, though the class is initialised early.
public class HoistedClassOrders {
    static int data;
    static boolean ready;

    static class Limits {
        static int most = 3;
    }

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; ready = Limits.most > 0; }, () -> { assert !ready || Limits.most < 0 || data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
