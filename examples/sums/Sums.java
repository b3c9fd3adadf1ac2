/** Has a path for each count, so only a proof covers them all. */
public class Sums {
    static void twice(int n) {
        int sum = 0, i = 0;
        for (; i < n; i++) sum += 2;
        assert sum == 2 * i;
    }
}
