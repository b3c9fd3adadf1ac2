import java.util.*;

/** Loops whose iterations meet what earlier ones did, and loops that run twice. */
public class Rounds {
    static int distinct(String[] words) {
        List<String> seen = new ArrayList<>();
        int count = 0;
        for (String word : words) {
            if (seen.indexOf(word) < 0) count++;
            seen.add(word);
        }
        return count;
    }

    static int[] hashes(int count) {
        int[] hashes = new int[4];
        for (int i = 0; i < count; i++) hashes[i] = Arrays.hashCode(hashes);
        return hashes;
    }

    static void rewritten(int[] values, int count) {
        values[0] = 0;
        for (int i = 0; i < count; i++) {
            if (i > 0) values[0] = 0;
            values[i] = 1;
        }
    }

    static void positives(int[] values, List<Integer> into) {
        for (int value : values) if (value > 0) into.add(value);
    }

    static void throughCopy(String[] words) {
        for (int i = 1; i < words.length; i++) words[i] = new ArrayList<>(Arrays.asList(words)).get(i - 1);
    }

    static void sortedMeanwhile(int[] values) {
        for (int i = 0; i < values.length; i++) {
            Arrays.sort(values);
            values[i] = -1 - i;
        }
    }

    static void sifted(Set<String> set, String[] words) {
        for (String word : words) {
            set.retainAll(Set.of());
            set.add(word);
        }
    }

    private static int[] weighted(int[] values) {
        int[] sums = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            int sum = 0;
            for (int j = 0; j < values.length; j++) sum += values[j] * i;
            sums[i] = sum;
        }
        return sums;
    }

    static int[] weightedTwice(int[] values) { return weighted(weighted(values)); }

    private static int tally(int[] box, int end, int limit, int step) {
        int sum = box[0];
        for (int i = 0; i < end; i++) if (i < limit && step > i) sum += step;
        return sum;
    }

    static int talliedTwice(int end, int limit) { return tally(new int[1], limit, 9, tally(new int[1], end, limit, 9)); }

    public static void main(String[] args) {
        for (int i = 0; i < 5; i++) {
            distinct(Collections.nCopies(i, "a").toArray(new String[0]));
            hashes(i);
            sortedMeanwhile(new int[i]);
            sifted(new HashSet<>(), Arrays.copyOf(new String[] {"a", "b", "c", "d"}, i));
            rewritten(new int[5], i);
            throughCopy(Arrays.copyOf(new String[] {"a", "b", "c", "d"}, i));
            weightedTwice(Arrays.copyOf(new int[] {3, 1, 4, 1}, i));
            talliedTwice(2 * i, i);
        }
        positives(new int[] {1, -1}, new ArrayList<>());
        positives(new int[] {-1}, null);
    }
}
