// mode: check
// expect: deadlock
// It stands for blocking, and nobody is left to interrupt it.
public class SleepForEverNeverEnds {
    public static void main(String[] args) throws Exception {
        Thread.sleep(Long.MAX_VALUE);
    }
}
