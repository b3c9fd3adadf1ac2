// mode: check
// expect: exception java.lang.AssertionError
// A selection depends on all that its channels receive.
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.FutureTask;

public class WriteComesBeforeSelect {
    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        Selector selector = Selector.open();
        pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        new Thread(new FutureTask<>(() -> {
            pipe.sink().write(ByteBuffer.allocate(1));
            return null;
        })).start();
        assert selector.selectNow() == 0;
    }
}
