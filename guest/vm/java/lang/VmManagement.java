package java.lang;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** The Java half of the natives of java.lang.management, whose types this module cannot name. */
final class VmManagement {
    private VmManagement() {}

    /** Its initialiser starts the platform's server, so that a search can do that once for all paths. */
    static final class Server {
        static {
            try {
                start();
            } catch (RuntimeException failure) {
                // The caller tries again, and gets it then.
            }
        }

        private Server() {}

        private static native Object start();
    }

    static List<Object> noComponents() {
        return List.of();
    }

    /** Methods that would act with their caller's rights are refused. */
    static Object invoke(Method method, Object bean, Object[] arguments) throws ReflectiveOperationException {
        String owner = method.getDeclaringClass().getName();
        if (owner.startsWith("java.lang.invoke.") || owner.equals("java.lang.reflect.Method")
                || owner.equals("java.security.AccessController")) {
            throw new InvocationTargetException(new UnsupportedOperationException("invocation not supported"));
        }
        return method.invoke(bean, arguments);
    }

    /** Runs the constructor of the only element. */
    static Object[] constructBean(Object[] beans, String name) {
        construct(beans[0], name);
        return beans;
    }

    /** Runs the constructor of each ThreadInfo that is not null. */
    static Object[] constructInfos(Object[] infos, Object[] parts) {
        for (int i = 0; i < infos.length; i++) {
            if (infos[i] != null) {
                constructInfo(infos[i], parts[i]);
            }
        }
        return infos;
    }

    private static native void construct(Object bean, String name);

    private static native void constructInfo(Object info, Object parts);
}
