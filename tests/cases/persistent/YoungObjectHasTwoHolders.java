// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The box is young, and only the stacks of two threads lead to it.
public class YoungObjectHasTwoHolders {
    static class Box { volatile int value; }

    static volatile Box handed;
    static volatile int noise;

    public static void main(String[] args) throws Exception {
        Thread taker = new Thread(() -> {
            Box box;
            while ((box = handed) == null) continue;
            handed = null;
            while (noise == 0) continue;
            box.value = 1;
        });
        taker.start();
        Thread.yield();
        Box box = new Box();
        handed = box;
        while (handed != null) continue;
        noise = 1;
        int first = box.value;
        assert first == box.value;
    }
}
