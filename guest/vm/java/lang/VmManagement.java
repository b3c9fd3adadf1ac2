package java.lang;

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

    /** Runs the constructor of the only element. */
    static Object[] constructBean(Object[] beans, String name) {
        construct(beans[0], name);
        return beans;
    }

    private static native void construct(Object bean, String name);
}
