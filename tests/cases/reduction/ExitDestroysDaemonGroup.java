// mode: check
// grade: basic
// release: 17
// expect: exception java.lang.IllegalThreadStateException
// The first thread may end, and take the group with it, before the second is made.
public class ExitDestroysDaemonGroup {
    @SuppressWarnings("removal")
    public static void main(String[] args) {
        ThreadGroup group = new ThreadGroup("workers");
        group.setDaemon(true);
        new Thread(group, () -> {}).start();
        new Thread(group, () -> {}).start();
    }
}
