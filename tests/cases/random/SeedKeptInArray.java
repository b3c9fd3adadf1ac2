// mode: check
// expect: incomplete seed may come from the clock
// Unlike the arguments of printf, this array lives on.
import java.util.Random;

public class SeedKeptInArray {
    static Object[] kept;

    static int draw() {
        return new Random((Long) kept[0]).nextInt(10);
    }

    public static void main(String[] args) throws Exception {
        System.out.printf("%d%n", kept = new Object[] {System.nanoTime()});
        draw();
    }
}
