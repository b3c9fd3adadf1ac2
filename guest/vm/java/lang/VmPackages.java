package java.lang;

/** Asks the security manager what the application's loader would, had the machine not found the class itself. */
final class VmPackages {
    private VmPackages() {}

    @SuppressWarnings("removal")
    static void checkAccess(String name, Object[] box) {
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            manager.checkPackageAccess(name);
        }
        noteAllowed(box);
    }

    private static native void noteAllowed(Object[] box);
}
