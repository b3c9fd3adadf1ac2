/** Methods whose contracts are shorter than their code. */
public class Numbers {
    static int testme(int x, int y) {
        int product = x * y;
        if (product < 0) {
            throw new ArithmeticException("opposite signs");
        }
        if (x < y) {
            int kept = x;
            x = y;
            y = kept;
        }
        int square = y * y;
        return product * product - square * square;
    }

    static int allInts(int i) {
        int steps = i < 0 ? 1 : i == 0 ? 2 : 3;
        return steps > 0 ? i + 1 : 0;
    }

    static int largest(int[] values) {
        int best = values[0];
        for (int i = 1; i < values.length; i++) {
            best = Math.max(best, values[i]);
        }
        return best;
    }

    public static void main(String[] args) {
        assert testme(1, 2) == 3 && testme(3, 1) == 8;
        assert allInts(-5) == -4 && allInts(0) == 1 && allInts(7) == 8;
        assert largest(new int[] {2, 9, 4}) == 9;
    }
}
