// mode: infer
// covers: scale swap copy squares replace addInto shiftLeft reversed reverse clear
// pure: copy squares reversed
// impure: scale swap replace addInto shiftLeft prefixSums reverse sort

/** Loops that write arrays, some of which read what an earlier iteration wrote. */
public class ArrayWrites {
    static void scale(int[] a, int factor) {
        for (int i = 0; i < a.length; i++) a[i] *= factor;
    }

    static void swap(int[] a, int i, int j) {
        int kept = a[i];
        a[i] = a[j];
        a[j] = kept;
    }

    static int[] copy(int[] a) {
        int[] copy = new int[a.length];
        System.arraycopy(a, 0, copy, 0, a.length);
        return copy;
    }

    static long[] squares(int[] a) {
        long[] squares = new long[a.length];
        for (int i = 0; i < a.length; i++) squares[i] = (long) a[i] * a[i];
        return squares;
    }

    static int replace(int[] a, int old, int value) {
        int count = 0;
        for (int i = 0; i < a.length; i++) {
            if (a[i] == old) {
                a[i] = value;
                count++;
            }
        }
        return count;
    }

    static void addInto(int[] a, int[] b) {
        for (int i = 0; i < a.length && i < b.length; i++) a[i] += b[i];
    }

    static void shiftLeft(int[] a) {
        for (int i = 1; i < a.length; i++) a[i - 1] = a[i];
    }

    static void prefixSums(int[] a) {
        for (int i = 1; i < a.length; i++) a[i] += a[i - 1];
    }

    static int[] reversed(int[] a) {
        int[] reversed = new int[a.length];
        for (int i = 0; i < a.length; i++) reversed[a.length - 1 - i] = a[i];
        return reversed;
    }

    static void reverse(int[] a) {
        for (int i = 0, j = a.length - 1; i < j; i++, j--) {
            int kept = a[i];
            a[i] = a[j];
            a[j] = kept;
        }
    }

    static void clear(int[] a) {
        java.util.Arrays.fill(a, 0);
    }

    static void sort(int[] a) {
        for (int i = 1; i < a.length; i++) for (int j = i; j > 0 && a[j - 1] > a[j]; j--) swap(a, j - 1, j);
    }

    public static void main(String[] args) {
        for (int[] a : new int[][] {null, {}, {4}, {4, 1}, {1, 2, 3}, {5, -2, 7, -2, 5}, {9, 8, 1, 4, 6, 2, 2, 0}}) {
            int[] b = {1, 2, 9};
            for (Runnable test : new Runnable[] {() -> replace(a, 4, 0), () -> scale(a, 3), () -> swap(a, 0, 1),
                    () -> swap(a, 1, 1), () -> copy(a), () -> squares(a), () -> addInto(a, b), () -> addInto(b, a),
                    () -> sort(a), () -> shiftLeft(a), () -> prefixSums(a), () -> reversed(a), () -> reverse(a),
                    () -> clear(a)}) {
                try {
                    test.run();
                } catch (RuntimeException expected) {
                    // no array, or too short a one
                }
            }
        }
    }
}
