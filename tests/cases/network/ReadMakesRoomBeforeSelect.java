// mode: check
// expect: exception java.lang.AssertionError
// Whether a channel can be written depends on what its peer reads.
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.FutureTask;

public class ReadMakesRoomBeforeSelect {
    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        Selector selector = Selector.open();
        pipe.sink().configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
        while (pipe.sink().write(ByteBuffer.allocate(65536)) > 0) {}
        new Thread(new FutureTask<>(() -> {
            pipe.source().read(ByteBuffer.allocate(65536));
            return null;
        })).start();
        assert selector.selectNow() == 0;
    }
}
