// mode: check
// grade: basic
// options: --races
// expect: race
// Reflection reads the field on behalf of its caller.
public class RaceThroughReflectedField {
    static int value;

    public static void main(String[] args) throws Exception {
        new Thread(() -> value = 1).start();
        RaceThroughReflectedField.class.getDeclaredField("value").getInt(null);
    }
}
