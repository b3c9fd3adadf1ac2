// mode: check
// grade: basic
// options: --races
// expect: race
// A clone reads the elements on behalf of its caller.
public class RaceThroughClone {
    public static void main(String[] args) {
        int[] values = {1, 2};
        new Thread(() -> values[1] = 3).start();
        values.clone();
    }
}
