// mode: run
// release: 17
// Contexts work without a security manager.
import java.io.FilePermission;
import java.security.*;
import java.util.concurrent.*;
import javax.security.auth.Subject;

@SuppressWarnings("removal")
public class SubjectsAndContexts {
    static final Subject USER = new Subject();
    static final PrivilegedAction<Boolean> IS_USER = () -> Subject.getSubject(AccessController.getContext()) == USER;

    static boolean inNewThread() throws Exception {
        FutureTask<Boolean> task = new FutureTask<>(IS_USER::run);
        new Thread(task).start();
        return task.get();
    }

    static boolean permits(AccessControlContext context, Permission permission) {
        try {
            context.checkPermission(permission);
            return true;
        } catch (AccessControlException denial) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(IS_USER.run() + " " + inNewThread());
        AccessControlContext kept = Subject.doAs(USER, (PrivilegedExceptionAction<AccessControlContext>) () -> {
            System.out.println(IS_USER.run() + " " + inNewThread());
            System.out.println(AccessController.doPrivileged(IS_USER));
            System.out.println(AccessController.doPrivilegedWithCombiner(IS_USER));
            System.out.println(Subject.doAs(new Subject(), IS_USER));
            return AccessController.getContext();
        });
        System.out.println(AccessController.doPrivileged(IS_USER, kept) + " " + Subject.doAsPrivileged(USER, IS_USER, null));

        AccessControlContext own = AccessController.getContext();
        System.out.println(own.equals(AccessController.getContext()));
        System.out.println(permits(own, new RuntimePermission("exitVM.0")));
        System.out.println(permits(own, new java.util.PropertyPermission("java.version", "read")));
        System.out.println(permits(own, new java.util.PropertyPermission("user.home", "read")));
        String folder = SubjectsAndContexts.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        System.out.println(permits(own, new FilePermission(folder + "a/b", "read")));
        System.out.println(permits(own, new FilePermission(folder + "a/b", "write")));
        System.out.println(java.sql.Date.class.getProtectionDomain().getCodeSource().getLocation());
    }
}
