package java.util.concurrent.locks;

import java.util.Date;
import java.util.concurrent.TimeUnit;

/** The waits on a modelled condition that need the clock. */
final class VmConditions {
    private VmConditions() {}

    static long awaitNanos(Condition condition, long nanoseconds) throws InterruptedException {
        long deadline = System.nanoTime() + Math.max(nanoseconds, 0);
        condition.await(nanoseconds, TimeUnit.NANOSECONDS);
        long left = deadline - System.nanoTime();
        return left <= nanoseconds ? left : Long.MIN_VALUE;
    }

    static boolean awaitUntil(Condition condition, Date deadline) throws InterruptedException {
        long end = deadline.getTime();
        long now = System.currentTimeMillis();
        return condition.await(end > now ? end - now : 0, TimeUnit.MILLISECONDS);
    }
}
