// mode: run
import java.lang.StackWalker.Option;
import java.lang.invoke.*;
import java.util.*;
import java.util.stream.*;

/** StackWalker through lambdas, reflection, method handles and initialisers. */
public class WalkedStacks {
    static final StackWalker CLASSES = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        static { System.out.println(CLASSES.walk(frames -> frames.map(Object::toString).toList()).toString()); }
        static void report(int a, String[] b) {
            System.out.println(CLASSES.getCallerClass());
            CLASSES.forEach(f -> System.out.println("  " + f + f.getDeclaringClass() + f.getMethodType() + f.getByteCodeIndex() + f.isNativeMethod()));
            System.out.println(StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES).walk(s -> s.anyMatch(f -> f.getClassName().equals("java.lang.reflect.Method"))).toString());
        }
    }

    static void refused(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Throwable {
        Optional.of(1).ifPresent(one -> Callee.report(one, args));
        Callee.class.getDeclaredMethod("report", int.class, String[].class).invoke(null, 1, args);
        MethodHandles.lookup().findStatic(Callee.class, "report", MethodType.methodType(void.class, int.class, String[].class)).invoke(1, args);
        Stream<?> escaped = CLASSES.walk(frames -> frames);
        refused(escaped::count);
        refused(() -> StackWalker.getInstance().getCallerClass());
        refused(() -> StackWalker.getInstance().forEach(StackWalker.StackFrame::getDeclaringClass));
        try {
            CLASSES.getCallerClass();
        } catch (IllegalCallerException e) {
            System.out.println(e.getClass());
        }
    }
}
