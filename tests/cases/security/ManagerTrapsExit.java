// mode: check
// release: 17
// expect: ok
// The manager is the program's own, and leaves the rest to the default policy.
@SuppressWarnings("removal")
public class ManagerTrapsExit {
    static int denials;

    static void attempt(Runnable deed) {
        try {
            deed.run();
        } catch (SecurityException denial) {
            synchronized (ManagerTrapsExit.class) {
                denials++;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        System.setSecurityManager(new SecurityManager() {
            @Override
            public void checkPermission(java.security.Permission permission) {
                if (permission.getName().startsWith("exitVM")) throw new SecurityException();
                super.checkPermission(permission);
            }
        });
        Thread other = new Thread(() -> attempt(() -> System.getenv("HOME")));
        other.start();
        attempt(() -> System.exit(1));
        attempt(() -> System.getProperty("user.home"));
        other.join();
        assert denials == 3;
    }
}
