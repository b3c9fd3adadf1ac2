/** Targets for --method. */
public class Methods {
    private void mixed(boolean flag, char letter, long count, double share, String name, short[][] table) {
        assert !(flag && letter == '\'' && count == Long.MIN_VALUE && share != share && name.equals("ok")
                && table.length == 2 && table[1].length == 1 && table[1][0] == -300);
    }

    static long sum(int[] values) {
        long sum = 0;
        for (int value : values) sum += value;
        assert sum <= 3L * Integer.MAX_VALUE;
        return sum;
    }

    static long sum(int first, int second) {
        return sum(new int[] {first, second});
    }

    static void boxed(Integer value) {}
}
