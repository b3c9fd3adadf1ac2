// mode: check
// expect: ok
// options: --timeouts last
// prints: stalls under 50 ms
// Sixty do not, though each one does.
public class ShortSleepsAddUp {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        for (int attempt = 0; attempt < 60 && !done; attempt++) {
            Thread.sleep(1);
        }
        assert done;
    }
}
