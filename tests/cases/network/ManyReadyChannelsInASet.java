// mode: check
// expect: ok
// The set of selected keys hides their order, so none is chosen.
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;

public class ManyReadyChannelsInASet {
    public static void main(String[] args) throws Exception {
        Selector selector = Selector.open();
        for (int i = 0; i < 10; i++) Pipe.open().sink().configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
        assert selector.select() == 10;
    }
}
