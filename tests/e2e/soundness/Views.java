import java.util.*;

/** Collections that are not what they seem: views, aliases, and classes with rules of their own. */
public class Views {
    static boolean arrayView(String[] words, String word) {
        words[0] = word;
        return Arrays.asList(words).contains(word);
    }

    static int arrayIndex(String[] words, String word) {
        words[0] = word;
        return Arrays.asList(words).indexOf(word);
    }

    static String arrayItem(String[] words, String word) {
        words[0] = word;
        return Arrays.asList(words).get(0);
    }

    static String subList(List<String> words, String word) {
        List<String> first = words.subList(0, 1);
        words.set(0, word);
        return first.get(0);
    }

    static int synchronizedView(List<String> words) {
        List<String> view = Collections.synchronizedList(words);
        words.add("x");
        return view.size();
    }

    static String entryAfterPut(Map<String, String> map, String value) {
        Map.Entry<String, String> entry = map.entrySet().iterator().next();
        map.put(entry.getKey(), value);
        return entry.getValue();
    }

    static boolean byIdentity(String word) {
        Map<String, String> map = new IdentityHashMap<>();
        map.put(word + "!", word);
        return map.containsKey(word + "!");
    }

    static boolean changedKey(Set<List<String>> set, List<String> key) {
        key.add("x");
        return set.contains(key);
    }

    static final class Key {
        int number;
        @Override public int hashCode() { return number; }
        @Override public boolean equals(Object other) { return other instanceof Key && ((Key) other).number == number; }
    }

    static boolean movedKey(Key key) {
        Set<Key> set = new HashSet<>();
        set.add(key);
        key.number++;
        return set.contains(key);
    }

    static boolean movedNewKey() {
        Key key = new Key();
        Set<Key> set = new HashSet<>();
        set.add(key);
        key.number++;
        return set.contains(key);
    }

    static boolean addNothing(List<String> words, String[] more) { return Collections.addAll(words, more); }

    static boolean lacksLocale(List<Locale.LanguageRange> wanted, List<Locale> known) {
        return Locale.lookup(wanted, known) == null;
    }

    static final class Shelf {
        private final List<String> items = new ArrayList<>();
        private final List<String> view = Collections.unmodifiableList(items);
        private final Map<String, String> index = new HashMap<>();
        private final Set<String> keys = index.keySet();
        private final String[] slots = new String[1];
        private final List<String> slotList = Arrays.asList(slots);
        private final Map<String, String> recent = new LinkedHashMap<>() {
            @Override protected boolean removeEldestEntry(Map.Entry<String, String> eldest) { return size() > 1; }
        };

        int storedView(String item) { items.add(item); return view.size(); }
        int storedKeys(String key) { index.put(key, key); return keys.size(); }
        String intoSlot(String item) { slots[0] = item; return slotList.get(0); }
        String fromSlot(String item) { slotList.set(0, item); return slots[0]; }
        int evicting(String key) { recent.put(key, key); return recent.size(); }
    }

    static final class Range extends AbstractList<Integer> {
        int end;
        @Override public Integer get(int index) { return index; }
        @Override public int size() { return end; }
        @Override public boolean add(Integer item) { end++; return true; }
    }

    static int ownSize(Range range, List<Integer> list) { range.end++; return list.size(); }
    static int ownField(Range range, List<Integer> list) { list.add(range.end); return range.end; }

    static int ownWrapped(Range range) {
        List<Integer> view = Collections.unmodifiableList(range);
        range.end++;
        return view.size();
    }

    static List<String> list(String... words) { return new ArrayList<>(Arrays.asList(words)); }

    public static void main(String[] args) {
        arrayView(new String[] {"a"}, "b");
        arrayIndex(new String[] {"a"}, "b");
        arrayItem(new String[] {"a"}, "b");
        subList(list("a", "b"), "c");
        synchronizedView(list("a"));
        entryAfterPut(new HashMap<>(Map.of("a", "b")), "c");
        byIdentity("a");
        changedKey(new HashSet<>(Set.of(list("x"))), list());
        movedKey(new Key());
        movedNewKey();
        addNothing(list(), new String[] {"a"});
        addNothing(null, new String[0]);
        lacksLocale(List.of(), List.of());
        Shelf shelf = new Shelf();
        for (String word : List.of("a", "b")) {
            shelf.storedView(word);
            shelf.storedKeys(word);
            shelf.intoSlot(word);
            shelf.fromSlot(word + word);
            shelf.evicting(word);
        }
        Range range = new Range();
        ownSize(range, new ArrayList<>());
        ownSize(range, range);
        ownField(range, new ArrayList<>());
        ownField(range, range);
        ownWrapped(range);
    }
}
