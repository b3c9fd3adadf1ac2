// mode: check
// expect: exception java.lang.AssertionError
// A queue shows a collection too.
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;

public class PollFindsPhantom {
    static byte[] garbage;

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        new Thread(() -> {}).start();
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
        for (int i = 0; i < 50; i++) garbage = new byte[1 << 20];
        assert queue.poll() == null;
    }
}
