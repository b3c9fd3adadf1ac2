import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Terms that Java would read otherwise if they were printed plainly, and facts that rest on a class. */
public class Spelled {
    static class Base {
        int size = 1;
    }

    static class Hider extends Base {
        long size = 2;

        int inherited() { return super.size; }
    }

    static class Point {
        boolean equals(Point other) { return true; }
    }

    static class Shelf<T extends Comparable<T>> {
        final List<T> items = new ArrayList<>();

        T head() { return items.get(0); }
    }

    static class Pair {
        private int first, second;

        void step(List<String> list) {
            if (second >= 9 || list == null) return;
            first++;
            list.size();
            second++;
        }
    }

    int count;
    static Point shared;

    class Inner {
        private int step() { return ++count; }

        int stepOther(Inner other) { return other.step(); }
    }

    static int captured(int number) {
        class Local {
            int step() {
                shared = null;
                return number;
            }

            int plus(int number) { return number + step(); }
        }
        return new Local().plus(1);
    }

    static Point[] filled(int length) {
        Point[] points = new Point[length];
        Arrays.fill(points, shared = new Point());
        return points;
    }

    void restore() {
        count++;
        count--;
    }

    static int kind(Object any) { return any == null ? 0 : any.getClass().getName().length(); }

    static int kind(String text) { return -1; }

    static int asObject(List<String> words) { return kind((Object) words.get(0)); }

    static boolean identical(Point first, Point second) { return first.equals((Object) second); }

    static int hidden(Hider hider) { return ((Base) hider).size; }

    static Hider made() { return new Hider(); }

    static Object pick(Integer small, Long large, int index) { return new Object[] {small, large}.clone()[index]; }

    static Object last(int[] values, List<Integer> small, Double real) {
        Object found = small.get(0);
        for (int value : values) if (value > 0) found = real;
        return found;
    }

    static int literals(int other) {
        String word = "n\u00e9";
        return "".equals("") && !word.equals("") && !word.isEmpty() ? word.length() : other;
    }

    static <T extends Number & Comparable<T>> int order(T first, T second) { return first.compareTo(second); }

    static int apart(List<String> list, Set<String> set) {
        list.add("");
        return set.size();
    }

    static void put(Map<String, String> map) { map.put("key", "value"); }

    static String look(Map<String, String> map) { return map.get("key"); }

    static String behind(List<String> list, String[] array) {
        array[0] = "";
        return list.get(0);
    }

    public static void main(String[] args) {
        asObject(List.of("word"));
        identical(new Point(), new Point());
        hidden(made());
        made().inherited();
        pick(1, 2L, 0);
        pick(1, 2L, 1);
        last(new int[] {0}, List.of(1), 2.0);
        literals(0);
        new Spelled().new Inner().stepOther(new Spelled().new Inner());
        captured(3);
        new Pair().step(List.of());
        filled(2);
        new Spelled().restore();
        order(1, 2);
        Shelf<String> shelf = new Shelf<>();
        shelf.items.add("");
        shelf.head();
        apart(new ArrayList<>(), new HashSet<>());
        put(new HashMap<>());
        look(new HashMap<>());
        behind(List.of(""), new String[1]);
    }
}
