// mode: check
// expect: incomplete examines a running thread's stack
// The text never becomes one string.

public class RunningStackInBuilder {
    static void work() {}

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(RunningStackInBuilder::work);
        other.start();
        StringBuilder text = new StringBuilder("\u2192");
        for (Object frame : other.getStackTrace()) text.append(frame);
        assert text.indexOf("work") < 0;
    }
}
