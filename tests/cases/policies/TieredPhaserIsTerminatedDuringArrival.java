// mode: check
// expect: exception java.lang.AssertionError
// An arrival counts at the child, which makes a second one too many, and only then finds the root terminated.
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;

public class TieredPhaserIsTerminatedDuringArrival {
    public static void main(String[] args) throws Exception {
        Phaser root = new Phaser(), child = new Phaser(root, 1);
        FutureTask<Integer> first = new FutureTask<>(child::arrive);
        new Thread(first).start();
        new Thread(root::forceTermination).start();
        try {
            child.arrive();
        } catch (IllegalStateException tooMany) {
            assert first.get() >= 0;
        }
    }
}
