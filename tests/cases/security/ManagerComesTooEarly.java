// mode: check
// release: 21
// options: -Djava.security.manager=allow
// expect: exception java.security.AccessControlException
// On some schedules the other thread asks only after the manager is there.
@SuppressWarnings("removal")
public class ManagerComesTooEarly {
    public static void main(String[] args) {
        new Thread(() -> System.setSecurityManager(new SecurityManager())).start();
        System.getProperty("user.home");
    }
}
