// mode: check
// expect: ok
// prints: no load buffering
// Each of these orders what the sender did before what the receiver does next, though a race makes memory weak.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;

public class DocumentedHandOvers {
    interface Step {
        void run() throws Exception;
    }

    record HandOver(Step send, Step receive) {}

    static int data, noise;
    static volatile boolean flag;
    static boolean guarded;

    static HandOver through(BlockingQueue<String> queue) { return new HandOver(() -> queue.put("a"), queue::take); }

    static HandOver polling(Step send, Supplier<Boolean> hasCome) {
        return new HandOver(send, () -> Verify.ignoreIf(!hasCome.get()));
    }

    static HandOver under(Lock writer, Lock reader) {
        return polling(() -> { writer.lock(); guarded = true; writer.unlock(); }, () -> {
            if (!reader.tryLock()) return false;
            boolean seen = guarded;
            reader.unlock();
            return seen;
        });
    }

    static HandOver choose() {
        Thread main = Thread.currentThread();
        var latch = new CountDownLatch(1);
        var permits = new Semaphore(0);
        var lock = new ReentrantLock();
        Condition changed = lock.newCondition();
        var readWrite = new ReentrantReadWriteLock();
        var stamped = new StampedLock();
        var barrier = new CyclicBarrier(2);
        var phaser = new Phaser(2);
        var exchanger = new Exchanger<String>();
        var task = new FutureTask<>(() -> 1);
        var future = new CompletableFuture<String>();
        var map = new ConcurrentHashMap<String, String>();
        var sorted = new ConcurrentSkipListMap<String, String>();
        var queue = new ConcurrentLinkedQueue<String>();
        var list = new CopyOnWriteArrayList<String>();
        var adder = new LongAdder();
        var slots = new AtomicIntegerArray(1);
        HandOver[] all = {
            polling(() -> flag = true, () -> flag),
            polling(() -> slots.lazySet(0, 1), () -> slots.compareAndSet(0, 1, 2)),
            polling(main::interrupt, Thread::interrupted),
            new HandOver(main::interrupt, () -> {
                try {
                    latch.await();
                } catch (InterruptedException expected) {
                    return;
                }
            }),
            new HandOver(latch::countDown, latch::await),
            polling(latch::countDown, () -> latch.getCount() == 0),
            new HandOver(permits::release, permits::acquire),
            polling(permits::release, permits::tryAcquire),
            under(lock, lock),
            under(readWrite.writeLock(), readWrite.readLock()),
            under(stamped.asWriteLock(), stamped.asReadLock()),
            new HandOver(() -> { lock.lock(); guarded = true; changed.signal(); lock.unlock(); },
                    () -> { lock.lock(); while (!guarded) changed.await(); lock.unlock(); }),
            new HandOver(() -> { synchronized (lock) { guarded = true; lock.notify(); } },
                    () -> { synchronized (lock) { while (!guarded) lock.wait(); } }),
            new HandOver(barrier::await, barrier::await),
            new HandOver(phaser::arrive, phaser::arriveAndAwaitAdvance),
            new HandOver(() -> exchanger.exchange("a"), () -> exchanger.exchange("b")),
            new HandOver(task::run, task::get),
            polling(task::run, task::isDone),
            new HandOver(() -> future.complete("a"), future::join),
            polling(() -> map.put("a", "b"), () -> map.containsKey("a")),
            polling(() -> sorted.put("a", "b"), () -> sorted.containsKey("a")),
            polling(() -> queue.add("a"), () -> queue.poll() != null),
            polling(() -> list.add("a"), () -> !list.isEmpty()),
            polling(adder::increment, () -> adder.sum() == 1),
            through(new ArrayBlockingQueue<>(1)),
            through(new LinkedBlockingQueue<>()),
            through(new PriorityBlockingQueue<>()),
            through(new LinkedTransferQueue<>()),
            through(new SynchronousQueue<>()),
        };
        return all[Verify.getInt(0, all.length - 1)];
    }

    public static void main(String[] args) throws Exception {
        HandOver handOver = choose();
        new Thread(() -> {
            noise++;
            data = 42;
            try {
                handOver.send.run();
            } catch (Exception unexpected) {
                throw new AssertionError(unexpected);
            }
        }).start();
        noise += data; // so that `data` has stale values at all
        handOver.receive.run();
        assert data == 42;
    }
}
