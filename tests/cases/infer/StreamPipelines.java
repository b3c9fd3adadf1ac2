// mode: infer
// covers: squares countLong anyEmpty allDigits largest firstLong upper widened greeting
// pure: squares countLong anyEmpty allDigits largest firstLong upper widened greeting pairs sortedFirst
// impure: tally
// Streams and optionals with lambdas and method references.
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class StreamPipelines {
    static int squares(byte count) {
        return IntStream.rangeClosed(1, count).map(i -> i * i).sum();
    }

    static long countLong(List<String> words, int least) {
        return words.stream().filter(Objects::nonNull).filter(word -> word.length() >= least).count();
    }

    static boolean anyEmpty(List<String> words) {
        return words.stream().anyMatch(""::equals);
    }

    static boolean allDigits(String text) {
        return text.chars().allMatch(Character::isDigit);
    }

    static int largest(int[] numbers, int otherwise) {
        return Arrays.stream(numbers).max().orElse(otherwise);
    }

    static String firstLong(List<String> words) {
        return words.stream().filter(word -> word != null && word.length() > 2).findFirst().orElse("none");
    }

    static List<String> upper(List<String> words) {
        return words.stream().filter(Objects::nonNull).map(String::trim).collect(Collectors.toList());
    }

    static long widened(int[] numbers) {
        return Arrays.stream(numbers).asLongStream().sum();
    }

    static String greeting(String name) {
        return Optional.ofNullable(name).map(String::trim).filter(n -> !n.isEmpty()).map(n -> "Hi " + n).orElse("Hi");
    }

    static long pairs(int[] left, int[] right) {
        return Arrays.stream(left).filter(a -> Arrays.stream(right).anyMatch(b -> a == b)).count();
    }

    static int sortedFirst(int[] numbers) {
        return Arrays.stream(numbers).sorted().findFirst().orElse(0);
    }

    static long tally(int[] numbers, int[] seen) {
        return Arrays.stream(numbers).map(number -> seen[0]++).count();
    }

    public static void main(String[] args) {
        List<String> words = List.of("a", "long", "");
        int[] numbers = {3, 9, 4};
        squares((byte) 3);
        countLong(words, 2);
        anyEmpty(words);
        anyEmpty(List.of("a"));
        allDigits("12");
        allDigits("1a");
        largest(numbers, 0);
        largest(new int[0], 0);
        firstLong(words);
        upper(words);
        widened(numbers);
        greeting(" x ");
        pairs(numbers, numbers);
        sortedFirst(numbers);
        tally(numbers, new int[1]);
    }
}
