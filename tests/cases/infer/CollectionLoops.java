// mode: infer
// covers: total longest hasBlank indexOf doubled positives joined sumOfValues firstAbove lengths
// pure: total longest hasBlank indexOf doubled positives joined sumOfValues firstAbove lengths distinct
// impure: fill report
// For-each loops and iterators over lists, sets and maps, and the collections that they fill.
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class CollectionLoops {
    static int total(int[] numbers) {
        List<Integer> all = new ArrayList<>();
        for (int number : numbers) all.add(number);
        int sum = 0;
        for (int number : all) sum += number;
        return sum;
    }

    static int longest(List<String> words) {
        int best = 0;
        for (String word : words) best = Math.max(best, word == null ? 0 : word.length());
        return best;
    }

    static boolean hasBlank(Set<String> words) {
        for (String word : words) {
            if (word == null || word.isBlank()) return true;
        }
        return false;
    }

    static int indexOf(Collection<String> words, String wanted) {
        int index = 0;
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); index++) {
            if (wanted.equals(rest.next())) return index;
        }
        return -1;
    }

    static List<Integer> doubled(int[] numbers) {
        List<Integer> out = new ArrayList<>();
        for (int i = numbers.length - 1; i >= 0; i--) out.add(2 * numbers[i]);
        return out;
    }

    static List<Integer> positives(int[] numbers) {
        List<Integer> out = new ArrayList<>();
        for (int number : numbers) {
            if (number > 0) out.add(number);
        }
        return out;
    }

    static List<Integer> lengths(List<String> words) {
        List<Integer> out = new ArrayList<>();
        words.forEach(word -> out.add(word == null ? -1 : word.length()));
        return out;
    }

    static Set<String> distinct(List<String> words) {
        Set<String> seen = new HashSet<>();
        for (String word : words) seen.add(word);
        return seen;
    }

    static String joined(List<String> words) {
        StringBuilder text = new StringBuilder("[");
        for (String word : words) text.append(word).append(';');
        return text.append(']').toString();
    }

    static int sumOfValues(Map<String, Integer> counts) {
        int sum = 0;
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            if (entry.getValue() != null) sum += entry.getValue();
        }
        return sum;
    }

    static Integer firstAbove(Iterable<Integer> numbers, int limit) {
        for (Integer number : numbers) {
            if (number != null && number > limit) return number;
        }
        return null;
    }

    static BigDecimal sum(List<BigDecimal> amounts) {
        BigDecimal sum = BigDecimal.ZERO;
        for (BigDecimal amount : amounts) sum = sum.add(amount);
        return sum;
    }

    static void fill(List<String> into, List<String> from) {
        for (String word : from) into.add(word);
    }

    static int report(int[] numbers, StringBuilder out) {
        for (int number : numbers) out.append(number);
        return numbers.length;
    }

    public static void main(String[] args) {
        List<String> words = List.of("a", "bc", " ");
        total(new int[] {1, 2});
        longest(words);
        hasBlank(new HashSet<>(words));
        hasBlank(Set.of("a"));
        indexOf(words, "bc");
        indexOf(words, "x");
        doubled(new int[] {1, 2});
        positives(new int[] {1, -2, 3});
        lengths(words);
        distinct(words);
        joined(words);
        sumOfValues(Map.of("a", 1, "b", 2));
        firstAbove(List.of(1, 5), 2);
        firstAbove(List.of(1), 2);
        sum(List.of(BigDecimal.ONE, BigDecimal.TEN));
        fill(new ArrayList<>(), words);
        report(new int[] {1, 2}, new StringBuilder());
    }
}
