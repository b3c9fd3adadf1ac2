// mode: check
// expect: incomplete examines a running thread's stack
// A real run can find the thread in `work`, where the search never stops it.
public class RunningStackIsRead {
    static int count;

    static void work() { count++; }

    public static void main(String[] args) {
        Thread other = new Thread(RunningStackIsRead::work);
        other.start();
        for (StackTraceElement frame : other.getStackTrace()) assert !frame.getMethodName().equals("work");
    }
}
