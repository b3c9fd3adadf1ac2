// mode: check
// expect: incomplete a racy variable takes one value
// The assertion can fail, but only with more old values than are kept.
import java.util.concurrent.atomic.*;
public class LateReaderSeesEachBlink {
    static final AtomicInteger x = new AtomicInteger(), done = new AtomicInteger();
    public static void main(String[] a) throws Exception {
        Thread t = new Thread(() -> { for (int i = 1; i <= 8; i++) x.setOpaque(i & 1); x.setOpaque(2); done.setOpaque(1); });
        t.start();
        boolean all = done.getOpaque() == 1;
        for (int i = 1; i <= 8 && all; i++) all = x.getOpaque() == (i & 1);
        assert !all;
    }
}
