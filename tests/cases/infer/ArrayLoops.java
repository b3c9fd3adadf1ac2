// mode: infer
// covers: max count allPositive isSorted lastIndexOf dot sumOfEvens sumRange contains indexOfMin hasNegative
// covers: sumEveryOther isMirrored average hash firstDifference hasDuplicate countRises product spread
// pure: max count allPositive isSorted lastIndexOf dot

/** Loops that read arrays. The contracts must hold for lengths that no test has. */
public class ArrayLoops {
    static int max(int[] a) {
        if (a.length == 0) throw new IllegalArgumentException("empty");
        int best = a[0];
        for (int i = 1; i < a.length; i++) if (a[i] > best) best = a[i];
        return best;
    }

    static int count(int[] a, int key) {
        int found = 0;
        for (int value : a) if (value == key) found++;
        return found;
    }

    static boolean allPositive(int[] a) {
        for (int value : a) if (value <= 0) return false;
        return true;
    }

    static boolean isSorted(int[] a) {
        for (int i = 0; i + 1 < a.length; i++) if (a[i] > a[i + 1]) return false;
        return true;
    }

    static int lastIndexOf(int[] a, int key) {
        int i = a.length - 1;
        while (i >= 0 && a[i] != key) i--;
        return i;
    }

    static long dot(int[] a, int[] b) {
        long total = 0;
        for (int i = 0; i < Math.min(a.length, b.length); i++) total += (long) a[i] * b[i];
        return total;
    }

    static int sumOfEvens(int[] a) {
        int total = 0;
        for (int value : a) {
            if (value % 2 != 0) continue;
            total += value;
        }
        return total;
    }

    static int sumRange(int[] a, int from, int to) {
        int total = 0;
        for (int i = from; i < to; i++) total += a[i];
        return total;
    }

    static boolean contains(int[] a, int key) {
        boolean found = false;
        for (int i = 0; i < a.length && !found; i++) found = a[i] == key;
        return found;
    }

    static int indexOfMin(int[] a) {
        int best = 0;
        for (int i = 1; i < a.length; i++) if (a[i] < a[best]) best = i;
        return best;
    }

    static boolean hasNegative(int[] a) {
        boolean seen = false;
        for (int value : a) seen |= value < 0;
        return seen;
    }

    static int sumEveryOther(int[] a) {
        int total = 0;
        for (int i = 0; i < a.length; i += 2) total += a[i];
        return total;
    }

    static boolean isMirrored(int[] a) {
        for (int left = 0, right = a.length - 1; left < right; left++, right--) if (a[left] != a[right]) return false;
        return true;
    }

    static double average(int[] a) {
        double total = 0;
        for (int value : a) total += value;
        return a.length == 0 ? 0 : total / a.length;
    }

    static int hash(int[] a) {
        int hash = 1;
        for (int value : a) hash = 31 * hash + value;
        return hash;
    }

    static int firstDifference(int[] a, int[] b) {
        int i = 0;
        while (i < a.length && i < b.length && a[i] == b[i]) i++;
        return i;
    }

    static boolean hasDuplicate(int[] a) {
        for (int i = 0; i < a.length; i++) for (int j = i + 1; j < a.length; j++) if (a[i] == a[j]) return true;
        return false;
    }

    static int countRises(int[] a) {
        if (a.length == 0) return 0;
        int previous = a[0];
        int rises = 0;
        for (int i = 1; i < a.length; i++) {
            if (a[i] > previous) rises++;
            previous = a[i];
        }
        return rises;
    }

    static long product(int[] a) {
        long product = 1;
        int i = 0;
        while (i != a.length) product *= a[i++];
        return product;
    }

    static int spread(int[] a) {
        int low = Integer.MAX_VALUE;
        int high = Integer.MIN_VALUE;
        for (int value : a) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        return high - low;
    }

    public static void main(String[] args) {
        for (int[] a : new int[][] {null, {}, {4}, {4, 4}, {1, 2, 3}, {5, -2, 7, -2, 5}, {9, 8, 1, 4, 6, 2, 2, 0}}) {
            int[] b = {1, 2, 9};
            for (Runnable test : new Runnable[] {() -> max(a), () -> count(a, 4), () -> allPositive(a),
                    () -> isSorted(a), () -> lastIndexOf(a, 4), () -> dot(a, b), () -> sumOfEvens(a),
                    () -> sumRange(a, 1, 3), () -> sumRange(a, 2, 1), () -> sumRange(a, -1, 1), () -> contains(a, 4),
                    () -> indexOfMin(a), () -> hasNegative(a), () -> sumEveryOther(a), () -> isMirrored(a),
                    () -> average(a), () -> hash(a), () -> firstDifference(a, b), () -> firstDifference(b, a),
                    () -> hasDuplicate(a), () -> countRises(a), () -> product(a), () -> spread(a), () -> dot(b, a)}) {
                try {
                    test.run();
                } catch (RuntimeException expected) {
                    // no array, or too short a one
                }
            }
        }
    }
}
