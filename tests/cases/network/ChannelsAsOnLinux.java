// mode: run
import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

public class ChannelsAsOnLinux {
    static final SocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    static void show(String what, Callable<?> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Exception e) {
            System.out.println(what + ": " + e);
        }
    }

    static Thread blocked(String what, Callable<?> action) throws InterruptedException {
        Thread thread = new Thread(() -> show(what, action));
        thread.start();
        Thread.sleep(60);
        return thread;
    }

    static String ready(Selector selector, SelectionKey key) throws Exception {
        selector.selectedKeys().clear();
        return selector.select(30) + " " + (selector.selectedKeys().contains(key) ? key.readyOps() : 0);
    }

    static void selecting() throws Exception {
        Selector selector = Selector.open();
        ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT);
        SocketAddress address = listener.getLocalAddress();
        SelectionKey accepting = listener.configureBlocking(false).register(selector, OP_ACCEPT);
        show("idle", () -> listener.accept() + " " + selector.selectNow() + " " + ready(selector, accepting));
        SocketChannel client = SocketChannel.open();
        client.configureBlocking(false);
        show("connect", () -> client.connect(address));
        show("acceptable", () -> ready(selector, accepting));
        SocketChannel server = listener.accept();
        SelectionKey key = client.register(selector, OP_CONNECT);
        show("connectable", () -> ready(selector, key) + " " + client.finishConnect());
        key.interestOps(OP_READ | OP_WRITE);
        show("writable", () -> ready(selector, key) + " " + client.read(ByteBuffer.allocate(1)));
        ByteBuffer direct = ByteBuffer.allocateDirect(3).put(new byte[] {3, 4, 5}).flip();
        show("gather", () -> server.write(new ByteBuffer[] {ByteBuffer.wrap(new byte[] {1, 2}), direct}));
        key.interestOps(OP_READ);
        ByteBuffer[] parts = {ByteBuffer.allocateDirect(1), ByteBuffer.allocate(8)};
        show("scatter", () -> ready(selector, key) + " " + client.read(parts) + " " + parts[0].get(0) + parts[1].get(3));
        ByteBuffer slice = ByteBuffer.wrap(new byte[8], 2, 4).slice();
        server.write(ByteBuffer.wrap(new byte[] {6, 7}).asReadOnlyBuffer());
        show("slice", () -> ready(selector, key) + " " + client.read(slice) + " " + slice.array()[3] + " " + slice);
        while (client.write(ByteBuffer.allocate(1 << 18)) > 0) Thread.sleep(1);
        key.interestOps(OP_READ);
        server.close();
        show("reset", () -> ready(selector, key));
        show("read", () -> client.read(ByteBuffer.allocate(1)));
        key.cancel();
        show("cancelled", () -> ready(selector, key) + " " + selector.keys().size());
        show("woken before", () -> selector.wakeup().select());
        Thread thread = blocked("woken", selector::select);
        selector.wakeup();
        thread.join();
        thread = blocked("interrupted", () -> selector.select() + " " + Thread.interrupted());
        thread.interrupt();
        thread.join();
        listener.close();
        selector.selectNow();
        SocketChannel late = SocketChannel.open();
        SelectionKey refused = late.configureBlocking(false).register(selector, OP_CONNECT);
        show("too late", () -> late.connect(address) + " " + ready(selector, refused));
        show("refused", late::finishConnect);
        selector.close();
    }

    static void blocking() throws Exception {
        ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT);
        SocketChannel client = SocketChannel.open(listener.getLocalAddress());
        SocketChannel server = listener.accept();
        client.socket().setSoTimeout(20);
        show("adaptor", () -> client.socket().getInputStream().read());
        Thread thread = blocked("interrupted read", () -> client.read(ByteBuffer.allocate(1)));
        thread.interrupt();
        thread.join();
        show("its peer", () -> client.isOpen() + " " + server.read(ByteBuffer.allocate(1)));
        thread = blocked("closed accept", listener::accept);
        listener.close();
        thread.join();
    }

    static void piping() throws Exception {
        Pipe pipe = Pipe.open();
        Thread writer = blocked("long write", () -> pipe.sink().write(ByteBuffer.allocate(100000)));
        ByteBuffer all = ByteBuffer.allocateDirect(100000);
        while (all.hasRemaining()) pipe.source().read(all);
        writer.join();
        pipe.sink().configureBlocking(false);
        show("capacity", () -> pipe.sink().write(ByteBuffer.allocate(100000)) + " " + pipe.sink().write(all.clear()));
        pipe.sink().close();
        show("end", () -> pipe.source().read(all) + " " + pipe.source().read(all));
        Pipe broken = Pipe.open();
        Thread reader = blocked("closed read", () -> broken.source().read(all));
        broken.source().close();
        reader.join();
        show("broken", () -> broken.sink().write(all));
    }

    static void asynchronous() throws Exception {
        try (AsynchronousServerSocketChannel listener = AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                AsynchronousSocketChannel client = AsynchronousSocketChannel.open()) {
            Future<AsynchronousSocketChannel> accepted = listener.accept();
            client.connect(listener.getLocalAddress()).get();
            Future<Integer> read = accepted.get().read(ByteBuffer.allocate(8));
            show("asynchronous", () -> read.isDone() + " " + client.write(ByteBuffer.allocate(3)).get() + " " + read.get());
        }
    }

    public static void main(String[] args) throws Exception {
        selecting();
        blocking();
        piping();
        asynchronous();
    }
}
