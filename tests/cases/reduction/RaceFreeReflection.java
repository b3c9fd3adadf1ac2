// mode: check
// grade: basic
// options: --races
// expect: ok
// Both threads fill the field's caches and clone an array, and only read the program's data.
public class RaceFreeReflection {
    static int value;

    public static void main(String[] args) throws Exception {
        int[] values = {1};
        java.lang.reflect.Field field = RaceFreeReflection.class.getDeclaredField("value");
        new Thread(new java.util.concurrent.FutureTask<>(() -> field.getInt(null) + values.clone()[0])).start();
        assert field.getInt(null) + values.clone()[0] == 1;
    }
}
