// mode: check
// expect: exception java.lang.AssertionError
// A day later the loop would go round just the same, but it ends within a minute.
public class SpinsUntilACertainSecond {
    public static void main(String[] args) throws Exception {
        while (System.currentTimeMillis() / 1000 % 60 != 7) {
            Thread.onSpinWait();
        }
        assert false;
    }
}
