package java.lang;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** StackWalker's walks. The frames below a walk stand still while it lasts, so it reads them one by one. */
final class VmStackWalker implements Spliterator<StackFrame> {
    private final StackWalker walker;
    private final Thread thread = Thread.currentThread();
    private int remaining;
    private boolean isClosed;

    private VmStackWalker(StackWalker walker, int depth) {
        this.walker = walker;
        this.remaining = depth;
    }

    static <T> T walk(StackWalker walker, Function<? super Stream<StackFrame>, ? extends T> function) {
        Objects.requireNonNull(function);
        VmStackWalker walk = new VmStackWalker(walker, framesBelow());
        try {
            return function.apply(StreamSupport.stream(walk, false));
        } finally {
            walk.isClosed = true;
        }
    }

    static void forEach(StackWalker walker, Consumer<? super StackFrame> action) {
        new VmStackWalker(walker, framesBelow()).forEachRemaining(Objects.requireNonNull(action));
    }

    static Class<?> getCallerClass(StackWalker walker) {
        if (!walker.hasOption(Option.RETAIN_CLASS_REFERENCE)) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        VmStackWalker walk = new VmStackWalker(walker, framesBelow());
        walk.next(false, false);
        Frame caller = walk.next(false, false);
        while (caller != null && caller.owner.getName().startsWith("java.lang.invoke.")) {
            caller = walk.next(false, false);
        }
        if (caller == null) {
            throw new IllegalCallerException("no caller frame");
        }
        return caller.owner;
    }

    private Frame next(boolean showsHidden, boolean showsReflection) {
        Frame frame = new Frame(walker);
        while (remaining > 0) {
            if (describe(--remaining, showsHidden, frame)
                    && (showsReflection || (frame.owner != Method.class && frame.owner != Constructor.class))) {
                return frame;
            }
        }
        return null;
    }

    @Override
    public boolean tryAdvance(Consumer<? super StackFrame> action) {
        if (thread != Thread.currentThread()) {
            throw new IllegalStateException("Invalid thread walking this stack: " + Thread.currentThread().getName()
                    + " " + thread.getName());
        }
        if (isClosed) {
            throw new IllegalStateException("This stack stream is not valid for walking.");
        }
        boolean showsHidden = walker.hasOption(Option.SHOW_HIDDEN_FRAMES);
        Frame frame = next(showsHidden, showsHidden || walker.hasOption(Option.SHOW_REFLECT_FRAMES));
        if (frame != null) {
            action.accept(frame);
        }
        return frame != null;
    }

    @Override
    public Spliterator<StackFrame> trySplit() {
        return null;
    }

    @Override
    public long estimateSize() {
        return Long.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED | IMMUTABLE;
    }

    private static final class Frame implements StackFrame {
        private final StackWalker walker;
        private Class<?> owner;
        private StackTraceElement element;
        private String descriptor;
        private int position;

        Frame(StackWalker walker) {
            this.walker = walker;
        }

        private StackTraceElement method() {
            for (Option option : Option.values()) {
                if (option.name().equals("DROP_METHOD_INFO") && walker.hasOption(option)) {
                    throw new UnsupportedOperationException();
                }
            }
            return element;
        }

        @Override
        public String getClassName() {
            return owner.getName();
        }

        @Override
        public Class<?> getDeclaringClass() {
            if (!walker.hasOption(Option.RETAIN_CLASS_REFERENCE)) {
                throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
            }
            return owner;
        }

        @Override
        public String getMethodName() {
            return method().getMethodName();
        }

        @Override
        public MethodType getMethodType() {
            return MethodType.fromMethodDescriptorString(getDescriptor(), getDeclaringClass().getClassLoader());
        }

        @Override
        public String getDescriptor() {
            method();
            return descriptor;
        }

        @Override
        public int getByteCodeIndex() {
            method();
            return position;
        }

        @Override
        public String getFileName() {
            return method().getFileName();
        }

        @Override
        public int getLineNumber() {
            return method().getLineNumber();
        }

        @Override
        public boolean isNativeMethod() {
            return method().isNativeMethod();
        }

        @Override
        public StackTraceElement toStackTraceElement() {
            format(method());
            return element;
        }

        @Override
        public String toString() {
            try {
                return toStackTraceElement().toString();
            } catch (UnsupportedOperationException withoutMethod) {
                return getClassName();
            }
        }
    }

    /** How many frames lie below the one that calls this. */
    private static native int framesBelow();

    /** False for a frame that is not to be shown. */
    private static native boolean describe(int index, boolean showsHidden, Frame frame);

    /** Works out, once, which parts of the loader's and module's names the element prints. */
    private static native void format(StackTraceElement element);
}
