// mode: check
// grade: basic
// expect: ok
// The twin of PromotionTakesThreeRounds. The last field never holds the value that the reader rejects.
public class PromotionTakesThreeRoundsCorrect {
    static int first, second, third;

    public static void main(String[] args) {
        new Thread(() -> {
            if (first == 1 && second == 1) {
                assert third != 2;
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
