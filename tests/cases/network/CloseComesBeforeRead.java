// mode: check
// expect: exception java.lang.AssertionError
// The stream may have ended already.
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.FutureTask;

public class CloseComesBeforeRead {
    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        pipe.source().configureBlocking(false);
        new Thread(new FutureTask<>(() -> {
            pipe.sink().close();
            return null;
        })).start();
        assert pipe.source().read(ByteBuffer.allocate(1)) == 0;
    }
}
