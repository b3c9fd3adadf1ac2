// mode: check
// grade: basic
// expect: ok
// The twin of BackEdgeOfLongLoop. The loop's result is the expected one.
public class BackEdgeOfLongLoopCorrect {
    public static void main(String[] args) {
        new Thread(() -> {}).start();
        int count = 0;
        while (count < 1_000_000) {
            count++;
        }
        assert count == 1_000_000;
    }
}
