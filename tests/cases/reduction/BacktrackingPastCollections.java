// mode: check
// grade: basic
// expect: ok
// Each branch is a long run of single moves whose log is folded and whose garbage is collected. The next needs the
// old values back.
import gov.nasa.jpf.vm.Verify;

public class BacktrackingPastCollections {
    static final int[][] kept = new int[8][];

    public static void main(String[] args) {
        Verify.getBoolean();
        for (int i = 0; i < kept.length; i++) kept[i] = new int[] {-i};
        int branch = Verify.getInt(1, 3);
        for (int i = 0; i < kept.length; i++) assert kept[i][0] == -i;
        for (int step = 0; step < 400; step++) {
            int[] old = kept[step % kept.length], fresh = new int[4000];
            fresh[0] = old[0]-- + branch;
            kept[step % kept.length] = fresh;
            Verify.breakTransition("step");
        }
        for (int i = 0; i < kept.length; i++) assert kept[i][0] == 50 * branch - i;
    }
}
