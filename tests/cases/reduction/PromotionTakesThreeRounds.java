// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Each field is read only once the one before it is promoted, so a round with a promotion proves nothing.
public class PromotionTakesThreeRounds {
    static int first, second, third;

    public static void main(String[] args) {
        new Thread(() -> {
            if (first == 1 && second == 1) {
                assert third != 1;
            }
        }).start();
        first = 1;
        first = 0;
        second = 1;
        second = 0;
        third = 1;
        third = 0;
    }
}
