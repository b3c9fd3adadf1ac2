// mode: check
// grade: basic
// options: --races
// expect: race
// Reflection writes the element on behalf of its caller.
public class RaceThroughReflectedElement {
    public static void main(String[] args) {
        int[] values = {1};
        new Thread(() -> java.lang.reflect.Array.setInt(values, 0, 2)).start();
        values[0] = 3;
    }
}
