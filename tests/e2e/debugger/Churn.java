import java.util.List;

/** Makes so much garbage that objects move, before a thread starts and after. */
public class Churn {
    static Object sink;
    static int[] kept;

    int number;

    void visit() {
        sink = null; // visited
    }

    static void churn() {
        for (int i = 0; i < 40_000; i++) {
            sink = new byte[1024];
        }
    }

    static void round(int number) {
        int[] dropped = new int[1000];
        int[] idle = {number};
        kept = new int[] {-number};
        sink = dropped; // before
        dropped = null;
        churn();
        sink = null; // after
    }

    public static void main(String[] args) throws InterruptedException {
        Churn[] all = {new Churn(), new Churn()};
        all[1].number = 1; // made
        List.of(all).forEach(Churn::visit);
        round(1);
        Thread other = new Thread(() -> sink = "other");
        other.start();
        sink = "main";
        other.join();
        round(2);
        List.of(all).forEach(Churn::visit);
        throw new IllegalStateException();
    }
}
