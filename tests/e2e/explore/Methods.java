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

    static void overwrite(int[] first, long[] other, int[] second, int[] third) {
        if (first.length == 0 || second.length == 0 || third.length == 0) return;
        first[0] = 1;
        second[0] = 2;
        third[0] = 3;
        if (first[0] == 3 && second[0] == 2) throw new UnsupportedOperationException();
    }

    static void show(short number, String line, String rest) {
        throw new IllegalStateException(number + "|" + line + "|" + rest);
    }

    static void showBytes(byte[] data) {
        throw new IllegalStateException(java.util.Arrays.toString(data));
    }

    static void task(Runnable value) {}
}
