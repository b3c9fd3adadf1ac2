// mode: check
// expect: exception java.nio.channels.ClosedSelectorException
// release: 17
// The key is found valid, then cancelled, and then its selector is closed.
import java.nio.channels.CancelledKeyException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.FutureTask;

public class KeyOutlivesItsSelector {
    public static void main(String[] args) throws Exception {
        Selector selector = Selector.open();
        SelectionKey key = Pipe.open().sink().configureBlocking(false).register(selector, 0);
        new Thread(new FutureTask<>(() -> {
            key.cancel();
            selector.close();
            return null;
        })).start();
        try {
            key.interestOps(SelectionKey.OP_WRITE);
        } catch (CancelledKeyException expected) {
            // the other thread came first
        }
    }
}
