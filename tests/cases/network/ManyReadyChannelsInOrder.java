// mode: check
// expect: incomplete too many ready channels
// An action sees the order, and ten channels have too many.
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;

public class ManyReadyChannelsInOrder {
    public static void main(String[] args) throws Exception {
        Selector selector = Selector.open();
        for (int i = 0; i < 10; i++) Pipe.open().sink().configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
        assert selector.select(key -> {}) == 10;
    }
}
