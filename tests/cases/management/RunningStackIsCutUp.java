// mode: check
// expect: incomplete examines a running thread's stack
// What is searched no longer looks like a frame.

public class RunningStackIsCutUp {
    static void work() {}

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(RunningStackIsCutUp::work);
        other.start();
        for (Object frame : other.getStackTrace()) assert !frame.toString().split("\\(")[0].endsWith("work");
    }
}
