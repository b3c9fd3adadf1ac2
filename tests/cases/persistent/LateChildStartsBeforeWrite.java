// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Of the children that share one bit in their parent's masks, only those that start later come after its write.
public class LateChildStartsBeforeWrite {
    static int value;

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 66; i++) new Thread().start();
        int[] seen = new int[2];
        Thread early = new Thread(() -> seen[0] = value), late = new Thread(() -> seen[1] = value);
        early.start();
        value = 1;
        late.start();
        early.join();
        late.join();
        assert seen[0] == seen[1];
    }
}
