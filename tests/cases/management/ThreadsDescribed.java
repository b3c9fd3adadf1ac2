// mode: run
// What ThreadMXBean tells of threads that wait in each way.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class ThreadsDescribed {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static class Outer {}
    static class Inner {}
    static class Bell {}

    interface Body { void run() throws Exception; }

    static Thread settled(String name, Thread.State state, Body body) throws Exception {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state) Thread.sleep(1);
        return thread;
    }

    static List<String> ownFrames(StackTraceElement[] stack) {
        return Arrays.stream(stack).filter(frame -> frame.getClassName().equals("ThreadsDescribed"))
                .map(frame -> frame.getMethodName().replaceAll("\\$.*", "") + ":" + frame.getLineNumber()).toList();
    }

    static void describe(Thread thread) {
        ThreadInfo info = THREADS.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        StackTraceElement top = info.getStackTrace()[0];
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " on "
                + (info.getLockInfo() == null ? null : info.getLockInfo().getClassName()) + " of " + info.getLockOwnerName());
        System.out.println("  in " + top.getClassName() + " " + top.isNativeMethod() + " " + ownFrames(info.getStackTrace()));
        System.out.println("  " + ownFrames(thread.getStackTrace()) + ownFrames(Thread.getAllStackTraces().get(thread)));
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            System.out.println("  holds " + monitor.getClassName() + " " + ownFrames(new StackTraceElement[] {monitor.getLockedStackFrame()}));
        }
        for (LockInfo lock : info.getLockedSynchronizers()) System.out.println("  owns " + lock.getClassName());
        System.out.println("  " + (info.getWaitedCount() + info.getBlockedCount() > 0) + " " + info.getBlockedTime() + " "
                + THREADS.getThreadInfo(thread.getId(), 1).getStackTrace().length
                + THREADS.getThreadInfo(thread.getId()).getStackTrace().length);
    }

    static synchronized void nested(Object inner, Object bell) throws InterruptedException {
        synchronized (inner) {
            try {
                synchronized (bell) {
                    bell.wait();
                }
            } finally {
                System.out.println("woken");
            }
        }
    }

    static synchronized void enter() {}

    static List<String> names(long[] ids) {
        return ids == null ? null : Arrays.stream(THREADS.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList();
    }

    public static void main(String[] args) throws Exception {
        Object outer = new Outer(), inner = new Inner(), bell = new Bell();
        ReentrantLock lock = new ReentrantLock(), other = new ReentrantLock();
        int before = THREADS.getThreadCount();
        long started = THREADS.getTotalStartedThreadCount();
        Thread waiter = settled("waiter", Thread.State.WAITING, () -> {
            lock.lock();
            synchronized (outer) {
                nested(inner, bell);
            }
        });
        describe(waiter);
        describe(settled("blocked", Thread.State.BLOCKED, () -> { synchronized (inner) { System.out.println(); } }));
        describe(settled("entering", Thread.State.BLOCKED, ThreadsDescribed::enter));
        describe(settled("parked", Thread.State.WAITING, () -> lock.lock()));
        describe(settled("latched", Thread.State.TIMED_WAITING, () -> new CountDownLatch(1).await(1, TimeUnit.HOURS)));
        describe(settled("joining", Thread.State.WAITING, () -> waiter.join()));
        describe(settled("asleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(1_000_000)));
        System.out.println(THREADS.getThreadCount() - before + " " + (THREADS.getTotalStartedThreadCount() - started) + " "
                + (THREADS.getPeakThreadCount() >= before + 7) + " " + (THREADS.getThreadCount() - THREADS.getDaemonThreadCount()));
        System.out.println(names(THREADS.findDeadlockedThreads()));

        Object gate = new Object();
        Semaphore go = new Semaphore(0);
        Thread first = settled("first", Thread.State.WAITING, () -> { synchronized (gate) { go.acquire(); other.tryLock(1, TimeUnit.HOURS); } });
        settled("second", Thread.State.BLOCKED, () -> { other.lock(); synchronized (gate) { System.out.println(); } });
        go.release();
        while (first.getState() != Thread.State.TIMED_WAITING) Thread.sleep(1);
        System.out.println(names(THREADS.findDeadlockedThreads()) + " " + names(THREADS.findMonitorDeadlockedThreads()));

        Thread ended = new Thread();
        ended.start();
        ended.join();
        System.out.println(THREADS.getThreadInfo(Long.MAX_VALUE) + " " + ended.getStackTrace().length + " " + THREADS.getThreadCpuTime(Long.MAX_VALUE));
        long used = THREADS.getCurrentThreadCpuTime(), waiterUsed = THREADS.getThreadCpuTime(waiter.getId());
        while (THREADS.getCurrentThreadCpuTime() - used < 2_000_000) continue;
        System.out.println(THREADS.getThreadCpuTime(waiter.getId()) - waiterUsed < 1_000_000);
    }
}
