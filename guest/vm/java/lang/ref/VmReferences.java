package java.lang.ref;

import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.InnocuousThread;

/**
 * What follows a collection under {@code check}, where the JDK's threads for that do not run. The thread that saw the
 * collection fills the queues. Cleaning actions and finalizers get a thread, which waits for the one before it.
 */
final class VmReferences implements Runnable {
    private static Thread latest;

    private final Reference<?>[] cleared;
    private final Object[] finalizable;
    private Thread earlier;

    private VmReferences(Reference<?>[] cleared, Object[] finalizable) {
        this.cleared = cleared;
        this.finalizable = finalizable;
    }

    static void collectFor(Object referenceOrQueue) {
        finishCollection(clearSome(referenceOrQueue), new Object[0]);
    }

    /** Elements of {@code cleared} may be null. */
    static void finishCollection(Reference<?>[] cleared, Object[] finalizable) {
        boolean needsThread = finalizable.length > 0;
        for (Reference<?> reference : cleared) {
            if (isCleanable(reference)) {
                needsThread = true;
            } else if (reference != null) {
                enqueue(reference);
            }
        }
        if (needsThread) {
            new VmReferences(cleared, finalizable).start();
        }
    }

    static void awaitFinalizers() {
        Thread last;
        synchronized (VmReferences.class) {
            last = latest;
        }
        // A finalizer that calls this would wait for itself.
        if (!(Thread.currentThread() instanceof InnocuousThread)) {
            await(last);
        }
    }

    private static boolean isCleanable(Reference<?> reference) {
        return reference instanceof Cleaner.Cleanable && reference.getClass().getClassLoader() == null;
    }

    private static <T> void enqueue(Reference<T> reference) {
        reference.queue.enqueue(reference);
    }

    private static void await(Thread thread) {
        try {
            if (thread != null) {
                thread.join();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    private void start() {
        Thread thread = InnocuousThread.newThread(finalizable.length > 0 ? "Finalizer" : "Cleaner", this);
        thread.setDaemon(true);
        synchronized (VmReferences.class) {
            earlier = latest;
            latest = thread;
            thread.start();
        }
    }

    /** Like the JDK's threads, it ignores what the program's code throws. */
    @Override
    public void run() {
        for (Reference<?> reference : cleared) {
            try {
                if (isCleanable(reference)) {
                    ((Cleaner.Cleanable) reference).clean();
                }
            } catch (Throwable ignored) {
                // See above.
            }
        }
        await(earlier);
        earlier = null;
        for (int i = 0; i < finalizable.length; i++) {
            try {
                SharedSecrets.getJavaLangAccess().invokeFinalize(finalizable[i]);
            } catch (Throwable ignored) {
                // See above.
            }
            finalizable[i] = null;
        }
    }

    private static native Reference<?>[] clearSome(Object referenceOrQueue);
}
