import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

class Locks extends Scenario {
    static Body holding(Lock lock, Body body) {
        return () -> {
            lock.lock();
            try {
                body.run();
            } finally {
                lock.unlock();
            }
        };
    }

    static void okFairLock() throws Exception {
        Body add = holding(new ReentrantLock(true), () -> shared++);
        together(add, add, add);
        assert shared == 3;
    }

    static void okReadersAndWriter() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Body read = holding(lock.readLock(), () -> {
            assert shared % 2 == 0;
        });
        Body write = holding(lock.writeLock(), () -> {
            shared++;
            shared++;
        });
        together(read, read, write);
    }

    static void okTwoReadersTwoWriters() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Body read = holding(lock.readLock(), () -> {
            assert shared <= 2;
        });
        Body write = holding(lock.writeLock(), () -> shared++);
        together(read, read, write, write);
        assert shared == 2;
    }

    static void deadlocksOnUpgrade() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        together(() -> {}, holding(lock.readLock(), holding(lock.writeLock(), () -> {})));
    }

    static void okStamped() throws Exception {
        StampedLock lock = new StampedLock();
        Body write = holding(lock.asWriteLock(), () -> {
            shared++;
            shared++;
        });
        together(write, write, holding(lock.asReadLock(), () -> {
            assert shared % 2 == 0;
        }));
    }

    static void failsUnvalidated() throws Exception {
        StampedLock lock = new StampedLock();
        together(holding(lock.asWriteLock(), () -> {
            shared++;
            shared++;
        }), () -> {
            if (lock.tryOptimisticRead() != 0) assert shared % 2 == 0;
        });
    }

    static void failsToTryLock() throws Exception {
        Lock lock = new ReentrantLock();
        together(holding(lock, () -> {}), () -> {
            assert lock.tryLock();
            lock.unlock();
        });
    }

    static void failsWithInterruptLeftSet() throws Exception {
        Lock lock = new ReentrantLock();
        lock.lock();
        Thread waiter = start(() -> {
            try {
                lock.lockInterruptibly();
            } catch (InterruptedException expected) {
                return;
            }
            throw new AssertionError("the interrupt came first");
        });
        waiter.interrupt();
        lock.unlock();
    }

    static void deadlocksOnLostPermit() throws Exception {
        Lock lock = new ReentrantLock();
        lock.lock();
        Thread waiter = start(() -> {
            holding(lock, () -> {}).run();
            LockSupport.park();
        });
        LockSupport.unpark(waiter);
        lock.unlock();
    }

    static void deadlocksOnAPermitLostInPassing() throws Exception {
        Body pass = holding(new ReentrantLock(), () -> {});
        together(pass, () -> {
            LockSupport.unpark(Thread.currentThread());
            pass.run();
            LockSupport.park();
        });
    }

    static void failsAsAPermitMayOutlastALatch() throws Exception {
        CountDownLatch asked = new CountDownLatch(1), answered = new CountDownLatch(1);
        start(() -> {
            asked.await();
            answered.countDown();
        });
        start(() -> {
            LockSupport.unpark(Thread.currentThread());
            asked.countDown();
            answered.await();
            LockSupport.park();
            assert false;
        }).join(1);
        System.exit(0);
    }

    static void okQueueIsSeen() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        start(holding(lock, () -> {}));
        while (!lock.hasQueuedThreads()) Thread.yield();
        lock.unlock();
    }

    static void deadlocksBehindLargeRequest() throws Exception {
        Semaphore permits = new Semaphore(0);
        Thread large = new Thread(() -> permits.acquireUninterruptibly(2));
        large.setDaemon(true);
        large.start();
        together(() -> permits.acquire(), permits::release);
    }

    static void failsAsANewThreadOpensTheLatchEarly() throws Exception {
        CountDownLatch ready = new CountDownLatch(1);
        start(() -> {
            ready.countDown();
            shared = 1;
        });
        ready.await();
        assert shared == 1;
    }

    static void okSemaphore() throws Exception {
        Semaphore permits = new Semaphore(2, true);
        AtomicInteger inside = new AtomicInteger();
        Body enter = () -> {
            permits.acquire();
            assert inside.incrementAndGet() <= 2;
            inside.decrementAndGet();
            permits.release();
        };
        together(enter, enter, enter);
    }

    static final class Mutex extends AbstractQueuedSynchronizer {
        @Override
        protected boolean tryAcquire(int unused) {
            return compareAndSetState(0, 1);
        }

        @Override
        protected boolean tryRelease(int unused) {
            setState(0);
            return true;
        }
    }

    static void okOwnSynchronizer() throws Exception {
        Mutex mutex = new Mutex();
        Body add = () -> {
            mutex.acquire(1);
            shared++;
            mutex.release(1);
        };
        together(add, add, add);
        assert shared == 3;
    }

    static void okBarrierRounds() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(3, () -> shared++);
        Body meet = () -> {
            for (int round = 1; round <= 2; round++) {
                barrier.await();
                assert shared >= round;
            }
        };
        together(meet, meet, meet);
    }

    static void deadlocksAtBarrier() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(2);
        together(barrier::await, barrier::await, barrier::await);
    }

    static void okPhaser() throws Exception {
        Phaser phaser = new Phaser(3);
        AtomicInteger arrived = new AtomicInteger();
        Body meet = () -> {
            arrived.incrementAndGet();
            phaser.arriveAndAwaitAdvance();
            assert arrived.get() == 3;
            phaser.arriveAndAwaitAdvance();
        };
        together(meet, meet, meet);
    }

    static void failsOnLateRegistration() throws Exception {
        Phaser phaser = new Phaser(1);
        together(() -> {
            phaser.register();
            shared = 1;
            phaser.arriveAndDeregister();
        }, () -> {
            phaser.arriveAndAwaitAdvance();
            assert shared == 1;
        });
    }

    static void okExchanger() throws Exception {
        Exchanger<Integer> exchanger = new Exchanger<>();
        together(() -> {
            assert exchanger.exchange(1) == 2;
        }, () -> {
            assert exchanger.exchange(2) == 1;
        });
    }

    static void deadlocksAtExchanger() throws Exception {
        Exchanger<Integer> exchanger = new Exchanger<>();
        Body offer = () -> exchanger.exchange(1);
        together(offer, offer, offer);
    }
}
