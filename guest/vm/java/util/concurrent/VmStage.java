package java.util.concurrent;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A thread that waits for the sources of one stage, and runs it. Any failure is left to the real code. */
final class VmStage extends VmTask {
    /** The kinds of stage, as in stage_threads.c. */
    private static final int SUPPLY = 0, RUN = 1, APPLY = 2, ACCEPT = 3, COMBINE = 4, ACCEPT_BOTH = 5, HANDLE = 6,
            WHEN_COMPLETE = 7, RECOVER = 8, COMPOSE = 9, ALL = 10;

    private final CompletableFuture<Object> dependent;
    private final CompletableFuture<?>[] sources;
    private final int kind;

    private VmStage(ThreadPoolExecutor pool, Object function, int kind, CompletableFuture<?>[] sources,
            CompletableFuture<Object> dependent) {
        super(pool, function, false);
        this.dependent = dependent;
        this.sources = sources;
        this.kind = kind;
    }

    /** The pool and either source may be null. */
    static Object attach(ThreadPoolExecutor pool, Object function, int kind, CompletableFuture<?> first,
            CompletableFuture<?> second) {
        CompletableFuture<?>[] sources = first == null ? new CompletableFuture<?>[0]
                : second == null ? new CompletableFuture<?>[] {first} : new CompletableFuture<?>[] {first, second};
        return launch(pool, function, kind, sources, new CompletableFuture<>());
    }

    static Object allOf(CompletableFuture<?>[] futures) {
        CompletableFuture<?>[] sources = new CompletableFuture<?>[futures.length];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = plain(futures[i]);
        }
        return launch(null, null, ALL, sources, new CompletableFuture<>());
    }

    private static Object launch(ThreadPoolExecutor pool, Object function, int kind, CompletableFuture<?>[] sources,
            CompletableFuture<Object> dependent) {
        new VmStage(pool, function, kind, sources, dependent).start();
        return dependent;
    }

    private static CompletableFuture<?> plain(Object future) {
        if (future == null || future.getClass() != CompletableFuture.class) {
            needRealPool();
        }
        return (CompletableFuture<?>) future;
    }

    @Override
    public void run() {
        Object first = null;
        Object last = null;
        for (int i = 0; i < sources.length; i++) {
            last = valueOf(sources[i]);
            first = i == 0 ? last : first;
        }
        if (pool != null && sources.length > 0) {
            enterPool(pool);
        }
        try {
            if (dependent.result == null) {
                complete(dependent, dependent.encodeValue(compute(first, last)));
            }
        } catch (Throwable failure) {
            needRealPool();
        }
        dependent.postComplete();
        finish();
    }

    @SuppressWarnings("unchecked")
    private Object compute(Object first, Object last) {
        switch (kind) {
            case SUPPLY: return ((Supplier<Object>) task).get();
            case RUN: ((Runnable) task).run(); return null;
            case APPLY: return ((Function<Object, Object>) task).apply(first);
            case ACCEPT: ((Consumer<Object>) task).accept(first); return null;
            case COMBINE: return ((BiFunction<Object, Object, Object>) task).apply(first, last);
            case ACCEPT_BOTH: ((BiConsumer<Object, Object>) task).accept(first, last); return null;
            case HANDLE: return ((BiFunction<Object, Object, Object>) task).apply(first, null);
            case WHEN_COMPLETE: ((BiConsumer<Object, Object>) task).accept(first, null); return first;
            case RECOVER: return first;
            case COMPOSE: return valueOf(plain(((Function<Object, Object>) task).apply(first)));
            default: return null;
        }
    }

    private static Object valueOf(CompletableFuture<?> source) {
        Object result = await(source);
        if (result instanceof CompletableFuture.AltResult other && other.ex != null) {
            needRealPool();
        }
        return result instanceof CompletableFuture.AltResult ? null : result;
    }

    private static native Object await(CompletableFuture<?> source);

    private static native void enterPool(ThreadPoolExecutor pool);

    private static native void complete(CompletableFuture<?> dependent, Object result);
}
