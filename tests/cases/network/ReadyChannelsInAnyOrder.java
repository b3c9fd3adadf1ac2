// mode: check
// expect: exception java.lang.AssertionError
// The order of three ready channels may also be one that is no rotation of their registration.
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.FutureTask;

public class ReadyChannelsInAnyOrder {
    public static void main(String[] args) throws Exception {
        Selector selector = Selector.open();
        for (String name : new String[] {"a", "b", "c"}) {
            Pipe pipe = Pipe.open();
            pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ, name);
            new Thread(new FutureTask<>(() -> {
                pipe.sink().write(ByteBuffer.allocate(1));
                return null;
            })).start();
        }
        StringBuilder order = new StringBuilder();
        selector.select(key -> order.append(key.attachment()));
        assert !order.toString().equals("acb");
    }
}
