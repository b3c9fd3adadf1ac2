package java.lang;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;

/** Runs what most programs use, so that the boot image holds it parsed, decoded and linked. */
final class VmWarmUp {
    private VmWarmUp() {}

    static void exercise() throws Exception {
        threads();
        text();
        collections();
        concurrency();
    }

    private static void threads() throws InterruptedException {
        Thread thread = new Thread(() -> System.out.println(1));
        thread.setDaemon(false);
        thread.start();
        Thread.sleep(0);
        thread.interrupt();
        thread.join();
        new Thread().start();
        new Thread("name").start();
        synchronized (thread) {
            thread.wait(1);
        }
    }

    private static void text() {
        System.out.println("a" + Integer.parseInt("1") + 1L + 'c' + 1.5 + true + new Object());
        System.out.println(1L);
        VmThreads.stackTrace(new AssertionError("a", new ArithmeticException("b")));
        System.out.print(String.format("%d %s%n", 1, "a"));
    }

    private static void collections() {
        List<Integer> list = new ArrayList<>(Arrays.asList(2, 1));
        list.add(3);
        list.sort(null);
        new HashSet<>(list).toString();
        new LinkedList<>(list).poll();
        new ArrayDeque<>(list).poll();
        new TreeMap<Integer, Integer>().put(1, 1);
        new LinkedHashMap<Integer, Integer>().put(1, 1);
        list.stream().filter(number -> number > 1).map(String::valueOf).collect(Collectors.toList());
    }

    private static void concurrency() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        lock.newCondition().signal();
        lock.unlock();
        new ReentrantReadWriteLock().readLock().lock();
        new Semaphore(1).acquire();
        new CountDownLatch(1).countDown();
        new AtomicInteger().incrementAndGet();
        new AtomicLong().incrementAndGet();
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        map.putIfAbsent(1, 1);
        map.replace(1, 1, map.getOrDefault(1, 0));
        new AtomicBoolean().compareAndSet(false, true);
        new AtomicReference<Object>().compareAndSet(null, map);
        new ConcurrentLinkedQueue<Integer>().add(1);
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> 1).get();
        pool.shutdown();
        CompletableFuture.completedFuture(1).thenApply(number -> number).join();
    }
}
