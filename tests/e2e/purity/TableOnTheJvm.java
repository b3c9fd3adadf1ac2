import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.math.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

/** Calls the JDK's methods on seeded arguments, and prints each claim in a file of facts that a call refutes. */
public class TableOnTheJvm {
    static final int ROUNDS = 12;

    /** An object of the program's, with the only state that the JDK cannot see. */
    record Item(int id) implements Comparable<Item> {
        public int compareTo(Item other) { return id - other.id; }
    }

    static List<Item> items(Random r) { return r.ints(1 + r.nextInt(4), 0, 5).mapToObj(Item::new).toList(); }
    static <M extends Map<Item, Item>> M fill(M map, Random r) {
        for (Item key : items(r)) map.put(key, new Item(r.nextInt(5)));
        return map;
    }
    static String text(Random r) { return List.of("title I", "12", "ab ab", "%,d", "1.5", "USD", "P1D", "MMM", "a").get(r.nextInt(9)); }
    static LocalDateTime time(Random r) { return LocalDateTime.of(2020, 1 + r.nextInt(12), 1 + r.nextInt(28), 3, 4); }

    static final List<Function<Random, Object>> MAKERS = List.of(
        r -> new Item(r.nextInt(5)), TableOnTheJvm::text, r -> r.nextInt(4), r -> (long) r.nextInt(4), r -> r.nextDouble(),
        r -> r.nextFloat(), r -> r.nextBoolean(), r -> (char) ('a' + r.nextInt(3)), r -> (short) 1, r -> (byte) 2,
        r -> r.ints(4, 0, 9).toArray(), r -> r.longs(4, 0, 9).toArray(), r -> r.doubles(4).toArray(),
        r -> "dcba".toCharArray(), r -> new byte[] {3, 2, 1, 0}, r -> items(r).toArray(), r -> new String[] {"b", "a"},
        r -> new StringBuilder(text(r)), r -> new StringBuffer(text(r)), r -> new StringJoiner(",").add(text(r)),
        r -> new ArrayList<>(items(r)), r -> new LinkedList<>(items(r)), r -> new ArrayDeque<>(items(r)),
        r -> new HashSet<>(items(r)), r -> new TreeSet<>(items(r)), r -> new PriorityQueue<>(items(r)),
        r -> new Vector<>(items(r)), r -> new CopyOnWriteArrayList<>(items(r)), r -> fill(new HashMap<>(), r),
        r -> fill(new LinkedHashMap<>(), r), r -> fill(new TreeMap<>(), r), r -> fill(new Hashtable<>(), r),
        r -> fill(new ConcurrentHashMap<>(), r), r -> fill(new ConcurrentSkipListMap<>(), r),
        r -> new AbstractMap.SimpleEntry<>(new Item(1), new Item(2)), r -> Optional.of(new Item(1)),
        r -> BigDecimal.valueOf(r.nextInt(999), 1), r -> BigInteger.valueOf(r.nextInt(99)), r -> new MathContext(2),
        r -> RoundingMode.UP, r -> Locale.FRANCE, r -> Currency.getInstance("USD"), r -> new UUID(1, r.nextInt()),
        r -> StandardCharsets.UTF_8, r -> Pattern.compile("(a)b?"), r -> found(Pattern.compile("(a)b?").matcher("ab ab a")),
        TableOnTheJvm::time, r -> time(r).toLocalDate(), r -> time(r).toLocalTime(), r -> time(r).atZone(ZoneOffset.UTC),
        r -> Instant.ofEpochSecond(r.nextInt()), r -> Duration.ofHours(r.nextInt(99)), r -> Period.ofDays(3),
        r -> ZoneOffset.UTC, r -> ChronoUnit.DAYS, r -> ChronoField.YEAR, r -> Month.MAY, r -> DateTimeFormatter.ISO_DATE,
        r -> new ParsePosition(1), r -> new DecimalFormat("0.0", DecimalFormatSymbols.getInstance(Locale.ROOT)),
        r -> new Date(r.nextInt()), r -> BitSet.valueOf(r.longs(1).toArray()), r -> new AtomicInteger(r.nextInt(2)),
        r -> new AtomicReference<>(new Item(1)), r -> new AtomicLongArray(4));

    static Matcher found(Matcher matcher) {
        matcher.find();
        return matcher;
    }

    static Object argument(Class<?> type, Random random) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        if (type == Object.class) return random.nextInt(4) > 0 ? new Item(random.nextInt(5)) : new ArrayList<>(items(random));
        long seed = random.nextLong();
        List<Integer> fitting = FITTING.computeIfAbsent(boxed, key -> IntStream.range(0, MAKERS.size())
            .filter(i -> key.isInstance(MAKERS.get(i).apply(new Random(0)))).boxed().toList());
        return fitting.isEmpty() ? null : MAKERS.get(fitting.get(random.nextInt(fitting.size()))).apply(new Random(seed));
    }

    static final Map<Class<?>, List<Integer>> FITTING = new HashMap<>();

    /** All that a program can see of a value, with the same text for equal states. */
    static String snapshot(Object value) {
        if (value instanceof BaseStream<?, ?> stream) return snapshot(stream.iterator());
        if (value instanceof Iterator<?> rest) {
            StringBuilder text = new StringBuilder();
            rest.forEachRemaining(item -> text.append(snapshot(item)).append(' '));
            return text.toString();
        }
        if (value instanceof Date date) return "" + date.getTime();
        if (value instanceof DecimalFormat format) return format.toPattern() + format.getRoundingMode();
        try {
            return Arrays.deepToString(new Object[] {value}).replaceAll("@\\p{XDigit}+", "");
        } catch (ClassCastException badBound) {
            return "unusable view";
        }
    }

    static void reach(Object value, Set<Object> reached) {
        if (value == null || !reached.add(value)) return;
        if (value instanceof Object[] array) for (Object item : array) reach(item, reached);
        if (value instanceof Collection<?> items) for (Object item : items) reach(item, reached);
        if (value instanceof Map<?, ?> map) map.forEach((key, item) -> reach(new Object[] {key, item}, reached));
        if (value instanceof Map.Entry<?, ?> entry) reach(new Object[] {entry.getKey(), entry.getValue()}, reached);
        if (value instanceof Optional<?> optional) reach(optional.orElse(null), reached);
        if (value instanceof AtomicReference<?> box) reach(box.get(), reached);
    }

    static Set<Object> reached(Object value) {
        Set<Object> all = Collections.newSetFromMap(new IdentityHashMap<>());
        reach(value, all);
        return all;
    }

    static int calls;

    /** Gives the outcome, or null if there are no such arguments. */
    static String trial(Method method, long seed, String facts, Set<String> refuted) throws Exception {
        Random random = new Random(seed);
        Object[] all = new Object[method.getParameterCount() + 1];
        for (int i = Modifier.isStatic(method.getModifiers()) ? 1 : 0; i < all.length; i++)
            if ((all[i] = argument(i == 0 ? method.getDeclaringClass() : method.getParameterTypes()[i - 1], random)) == null) return null;
        List<String> before = Arrays.stream(all).map(TableOnTheJvm::snapshot).toList();
        List<Set<Object>> held = Arrays.stream(all).map(TableOnTheJvm::reached).toList();
        Object result;
        try {
            result = method.invoke(all[0], Arrays.copyOfRange(all, 1, all.length));
            calls++;
        } catch (InvocationTargetException thrown) {
            result = thrown.getCause().getClass();
        }
        String changes = facts.split(" ")[0];
        for (int i = 0; i < all.length; i++) {
            boolean mayChange = changes.contains(i + ",");
            if (!before.get(i).equals(snapshot(all[i])) && !(mayChange && facts.contains("writes:"))) refuted.add("changes " + i);
            for (int j = 0; j < all.length && !mayChange; j++)
                for (Object now : j == i ? Set.of() : reached(all[j]))
                    if (now instanceof Item && held.get(i).contains(now) && !held.get(j).contains(now)) refuted.add("keeps " + i);
        }
        Object given = result;
        boolean isContainer = result instanceof Collection || result instanceof Map || result instanceof Object[];
        if (isContainer && !facts.contains(" makes") && held.stream().noneMatch(old -> old.contains(given))) refuted.add("makes");
        return result == all[0] ? "itself" : snapshot(result);
    }

    public static void main(String[] args) throws Exception {
        int methods = 0;
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] parts = line.split("\t");
            if (!parts[2].startsWith("(") || parts[1].startsWith("<") || parts[3].contains("world")) continue;
            Class<?> owner = Class.forName(parts[0].replace('/', '.'));
            Method method = owner.getDeclaredMethod(parts[1], MethodType.fromMethodDescriptorString(parts[2], null).parameterArray());
            if (!Modifier.isPublic(method.getModifiers())) continue;
            Set<String> refuted = new TreeSet<>();
            int before = calls;
            for (long seed = 0; seed < ROUNDS; seed++) {
                Locale.setDefault(Locale.US);
                String first = trial(method, seed * 7919, parts[3], refuted);
                if (first == null) break;
                if (parts[3].contains(" varies") || parts[1].endsWith("ashCode")) continue;
                // What does not read the JDK's hidden state cannot depend on the default locale.
                if (!parts[3].contains("reads:contents")) Locale.setDefault(Locale.forLanguageTag("tr-TR"));
                if (!first.equals(trial(method, seed * 7919, parts[3], refuted))) refuted.add("varies");
            }
            if (calls > before) methods++;
            if (!refuted.isEmpty()) System.out.println(refuted + " " + line);
        }
        System.out.println(methods);
    }
}
