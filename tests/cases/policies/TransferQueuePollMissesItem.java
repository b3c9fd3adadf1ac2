// mode: check
// grade: hard
// release: 25
// expect: exception java.lang.AssertionError
// In JDK 21 and 25 a poll that loses the race for the first element can return null although a second is there.
import java.util.concurrent.LinkedTransferQueue;

public class TransferQueuePollMissesItem {
    static final LinkedTransferQueue<String> queue = new LinkedTransferQueue<>();

    static void turn() {
        queue.offer("ticket");
        assert queue.poll() != null;
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(TransferQueuePollMissesItem::turn);
        other.start();
        turn();
        other.join();
    }
}
