import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.*;

/** Each `//=` gives the facts about the member on its line; test_infer_purity.py explains them. */
public class Traps {
    static int calls;
    static final List<Object> LOG = new ArrayList<>();
    static final String[] NO_STRINGS = {};
    static final String[] ONE_STRING = new String[1];
    static final Pattern WORD = Pattern.compile("\\w+");
    static final Matcher SHARED = WORD.matcher("");
    static final List<String> NAMES = List.of("a", "b");
    static final Comparator<Cell> BY_VALUE = Comparator.comparingInt((Cell c) -> c.value).reversed();
    static final Comparator<Cell> COUNTING = Comparator.comparingInt(Cell::bump);
    static Predicate<Cell> replaceable = c -> true;

    static class Cell {
        int value;
        int other;
        final int fixed = calls;
        Cell next;
        int[] numbers;
        List<Cell> children;

        Cell() {} //= pure
        Cell(Cell next) { this.next = next; } //= pure
        Cell(Cell parent, int value) { parent.next = this; } //= changes:0,1,
        Cell(long value) { LOG.add(this); } //= changes:0,world

        int bump() { return ++value; } //= changes:0, writes:value !writes:other !writes:any !writes:contents
        int value() { return value; } //= pure reads:value !reads:other !reads:any !reads:contents !makes
        int fixed() { return fixed; } //= pure !reads:fixed
        Cell self() { return this; } //= pure !makes
        void link(Cell to) { next = to; } //= changes:0,1, writes:next
        void copyNumbers(int[] from) { numbers = from.clone(); } //= changes:0, reads:elements !writes:elements
        void relink(Cell to) { next = to.next; } //= changes:0,1,
        int depth() { return next == null ? 0 : next.depth() + 1; } //= pure reads:next
        Cell lazily() { return next == null ? next = new Cell() : next; } //= changes:0, makes
    }

    // Which object is written to
    static void deep(Cell a, Cell b) { b.next.next.numbers[0] = a.value; } //= changes:2, writes:elements
    static int local(int x) { Cell c = new Cell(); c.value = x; return c.bump(); } //= pure !reads:value
    static int throughLocal(Cell a) { return new Cell(a).next.bump(); } //= changes:1,
    static int besideLocal(Cell a) { return new Cell(a).bump(); } //= pure
    static int either(Cell a, boolean b) { return (b ? a : new Cell()).bump(); } //= changes:1,
    static int reassigned(Cell a) { a = new Cell(); return a.bump(); } //= pure
    static Cell wrapped(Cell a) { return new Cell(a); } //= pure makes
    static void keptInWrapper(Cell a, Cell b) { a.next = new Cell(b); } //= changes:1,2,
    static void keptLater(Cell a, Cell b) { Cell c = new Cell(); a.next = c; c.next = b; } //= changes:1,2,
    static void published(Cell a) { LOG.add(a); } //= changes:1,world
    static int throughArray(Cell a) { Cell[][] box = new Cell[1][1]; box[0][0] = a; return box[0][0].bump(); } //= changes:1,
    static int throughCopy(Cell[] a) { return a.clone()[0].bump(); } //= changes:1,
    static void counted() { calls++; } //= changes:world writes:calls
    static int inLoop(Cell a) { Cell c = new Cell(), d = c; for (int i = 0; i < 3; i++) { c.bump(); c = d; d = a; } return 0; } //= changes:1,
    static Cell swap(Cell a, Cell b, int n) { return n == 0 ? a : swap(b, a, n - 1); } //= pure !makes
    static int afterRecursion(Cell a) { return swap(new Cell(), a, 3).bump(); } //= changes:1,
    static int even(Cell a, int n) { return n == 0 ? 0 : odd(a, n - 1); } //= changes:1,
    static int odd(Cell a, int n) { return n == 7 ? a.bump() : even(a, n - 1); } //= changes:1,
    static <T> T same(T t) { return Objects.requireNonNull(t); }
    static int helperKeepsApart(Cell a) { return same(a).value + same(new Cell()).bump(); } //= pure
    static int inFinally(Cell a) { try { return 1 / a.value; } finally { a.other = 0; } } //= changes:1,
    static synchronized int locked(Cell a) { synchronized (a) { return a.value; } } //= pure
    static long wide(long a, double b, Cell c, long d, Cell e) { e.value = c.value; return a; } //= changes:5,
    static class Foreign {
        static native int foreign(Cell a); //= changes:1,world varies writes:any
    }

    // Exceptions
    static class Carrier extends RuntimeException {
        final Cell cell;
        Carrier(Cell cell) { super("at " + cell.value); this.cell = cell; } //= pure
    }
    static class Noisy extends RuntimeException {
        @Override public Throwable fillInStackTrace() { calls++; return this; }
    }
    static void raise(Cell a) { throw new Carrier(a); } //= pure
    static int throughException(Cell a) { try { raise(a); return 0; } catch (Carrier e) { return e.cell.bump(); } } //= changes:1,
    static void noisy() { throw new Noisy(); } //= changes:world
    static int parsed(String s) { try { return Integer.parseInt(s); } catch (NumberFormatException e) { throw new IllegalStateException(e); } } //= pure
    static void caused(Exception e) { e.initCause(null); } //= changes:1,

    // Targets
    interface Shape { int area(); default int twice() { return 2 * area(); } }
    record Square(int side) implements Shape { public int area() { return side * side; } }
    static Shape unit() { return () -> 1; } //= pure makes
    static int area(Shape s) { return s.twice(); } //= pure
    interface Meter { int read(); }
    static Meter meter(Cell c) { return c::bump; } //= pure makes
    static int read(Meter m) { return m.read(); } //= changes:1, writes:value !writes:any
    static int readOwn(Cell c) { Meter m = c::value; return m.read(); } //= pure
    interface Orphan { int get(); }
    static int orphan(Orphan o) { return o.get(); } //= changes:1,world varies writes:any
    static class Base {
        Base() { prepare(); } //= changes:world
        void prepare() {} //= changes:world overridden
        int kept() { return 1; } //= pure !overridden
    }
    static class NeverLoaded extends Base { @Override void prepare() { calls++; } }
    static class Early {
        Early() { count(); } //= changes:0, writes:counted
        void count() {}
    }
    static class Late extends Early { int counted; @Override void count() { counted++; } }
    static int exact() { return new Base().kept(); } //= pure
    interface Greeter { default int greet() { return 0; } }
    static class Host { public int greet() { return calls++; } }
    static class Mixed extends Host implements Greeter {}
    static int greet(Greeter g) { return g.greet(); } //= changes:world
    interface Tagged { default int tag() { return 0; } }
    interface Retagged extends Tagged { @Override int tag(); }
    static Object marked() { return (Meter & Cloneable) () -> 0; }
    static Retagged retagged() { return () -> calls++; }
    static int tag(Tagged t) { return t.tag(); } //= changes:world
    enum Operation {
        ADD((a, b) -> a + b), MAX(Math::max);
        final IntBinaryOperator operator;
        Operation(IntBinaryOperator operator) { this.operator = operator; }
        int on(int a) { return operator.applyAsInt(a, a); } //= pure
    }
    static int switched(Operation o) { switch (o) { case ADD: return Operation.values().length; default: return o.name().length(); } } //= pure !reads:elements
    static class Copyable implements Cloneable {
        int n;
        Cell cell;
        Copyable copy() throws Exception { Copyable c = (Copyable) clone(); c.n++; return c; } //= pure makes reads:n reads:cell
        int shared() throws Exception { return copy().cell.bump(); } //= changes:0,
    }

    // Functions
    static int supplied(IntSupplier s) { return s.getAsInt(); } //= changes:1,world varies writes:any
    static int suppliedHere(Cell a) { return supplied(() -> a.value); } //= pure
    static int composed(Cell a) { Function<Cell, Cell> f = Cell::self; return f.andThen(Cell::bump).apply(a); } //= changes:1,
    static int constructed() { Supplier<Cell> s = Cell::new; return s.get().bump(); } //= pure
    static boolean replaced(Cell a) { return replaceable.test(a); } //= changes:1,world varies
    static void replace(Predicate<Cell> p) { replaceable = p; } //= changes:1,world
    static int optional(Cell a) { return Optional.ofNullable(a).map(Cell::value).orElse(0); } //= pure
    static void optionalBump(Optional<Cell> a) { a.ifPresent(Cell::bump); } //= changes:1,
    static int optionalLocal() { return Optional.of(new Cell()).filter(c -> true).orElseThrow().bump(); } //= pure

    // Arrays and collections
    static int smaller(int[] a) { Arrays.sort(a); return a[0]; } //= changes:1, writes:elements !writes:contents
    static int smallerOfCopy(int[] a) { int[] b = Arrays.copyOf(a, 2); Arrays.sort(b); return b[0]; } //= pure
    static void copied(int[] a, int[] b) { System.arraycopy(a, 0, b, 0, 1); } //= changes:2,
    static void throughAsList(String[] a) { Collections.reverse(Arrays.asList(a)); } //= changes:1, writes:elements
    static String[] intoEmpty(ArrayList<String> a) { return a.toArray(NO_STRINGS); } //= pure makes
    static String[] intoShared(ArrayList<String> a) { return a.toArray(ONE_STRING); } //= changes:1,world
    static int summed(List<Cell> a) { int n = 0; for (Cell c : a) n += c.value; return n; } //= pure reads:contents reads:value !reads:other
    static void bumped(Iterable<Cell> a) { for (Cell c : a) c.bump(); } //= changes:1, !writes:contents promised
    static void bumpedByLambda(List<Cell> a, Cell b) { a.forEach(c -> b.value += c.value); } //= changes:2,
    static void removed(Set<Cell> a) { Iterator<Cell> i = a.iterator(); i.next(); i.remove(); } //= changes:1, writes:contents promised
    static Cell advanced(Iterator<Cell> a) { return a.next(); } //= changes:1, promised
    static List<Cell> filtered(List<Cell> a) { List<Cell> b = new ArrayList<>(a); b.removeIf(c -> c.value < 0); return b; } //= pure makes
    static int elementOfCopy(List<Cell> a) { return new ArrayList<>(a).get(0).bump(); } //= changes:1,
    static void throughSubList(List<Cell> a) { a.subList(0, 1).clear(); } //= changes:1,
    static void throughWrapper(List<Cell> a) { Collections.synchronizedList(a).clear(); } //= changes:1,
    static List<Cell> view(List<Cell> a) { return Collections.unmodifiableList(a); } //= pure makes
    static void keptView(Cell a, List<Cell> b) { a.children = b.subList(0, 1); } //= changes:1,2,
    static void throughKeys(Map<String, Cell> a) { a.keySet().remove("x"); } //= changes:1, promised
    static void throughEntry(Map<String, Cell> a, Cell b) { for (var e : a.entrySet()) e.setValue(b); } //= changes:1,2,
    static Object grouped(List<Cell> a) { Map<Cell, List<Cell>> m = new HashMap<>(); for (Cell c : a) m.computeIfAbsent(c, k -> new ArrayList<>()).add(c); return m; } //= pure makes
    static void groupedIntoOld(List<Cell> a) { Map<String, List<Cell>> m = new HashMap<>(Map.of("k", a)); m.computeIfAbsent("k", k -> new ArrayList<>()).clear(); } //= changes:1,
    static Object sortedCopy(List<Cell> a) { List<Cell> b = new ArrayList<>(a); b.sort(BY_VALUE); return b; } //= pure reads:value
    static Object sortedCounting(List<Cell> a) { List<Cell> b = new ArrayList<>(a); Collections.sort(b, COUNTING); return b; } //= changes:1,
    static Object treeCounting(Cell a) { Set<Cell> s = new TreeSet<>(COUNTING); s.add(a); return s; } //= changes:1,
    static Object sortedByUnknown(Cell a, Comparator<Cell> b) { return Collections.max(List.of(a), b); } //= changes:1,2,world varies
    static boolean constant(String a) { return NAMES.contains(a); } //= pure !reads:contents
    static Object hashedByIdentity() { return new HashSet<>(List.of(new Cell())); } //= pure varies
    static int identity(Cell a) { return a.hashCode(); } //= pure
    static String identityOfNew() { return "" + new Cell(); } //= pure varies

    static final class Fickle implements Comparable<Fickle> {
        int uses;
        @Override public int hashCode() { return uses++; }
        @Override public boolean equals(Object o) { return uses++ > 0; }
        @Override public String toString() { return "" + uses++; }
        @Override public int compareTo(Fickle o) { return uses++; }
    }
    record Holder(Fickle fickle) {}
    static boolean hashed(Fickle a) { return new HashSet<>().contains(a); } //= changes:1,
    static boolean searched(Fickle a) { return NAMES.contains(a); } //= changes:1,
    static boolean listed(Fickle a) { return new ArrayList<>().add(a); } //= pure
    static String concatenated(Fickle a) { return "" + a; } //= changes:1,
    static String formatted(Fickle a) { return String.format("%s", a); } //= changes:1,
    static String nested(Fickle a) { return Map.of("k", List.of(a)).toString(); } //= changes:1,
    static int inRecord(Holder a) { return a.hashCode(); } //= changes:1,
    static boolean recordEquals(Square a, Object b) { return a.equals(b); } //= pure
    static void naturally(Fickle a) { new ArrayList<>(List.of(a)).sort(null); } //= changes:1,
    static int general(Object a) { return a.hashCode(); } //= pure promised reads:any

    static class Range extends AbstractList<Integer> {
        int reads;
        @Override public Integer get(int i) { return i; }
        @Override public int size() { return 3; }
    }
    static class Tally extends AbstractQueue<Integer> {
        int sizes;
        @Override public Iterator<Integer> iterator() { return Collections.emptyIterator(); }
        @Override public int size() { return sizes++; }
        public boolean offer(Integer i) { return false; }
        public Integer poll() { return null; }
        public Integer peek() { return null; }
    }
    static class Audited extends Vector<Integer> {
        int adds;
        @Override public boolean add(Integer i) { adds++; return super.add(i); }
    }
    static boolean inherited(Range a) { return a.contains(1); } //= pure
    static boolean inheritedImpure(Tally a) { return a.isEmpty(); } //= changes:1, writes:sizes
    static int auditedSize(Audited a) { return a.size(); } //= pure
    static void added(List<Integer> a) { a.add(1); } //= changes:1, writes:adds writes:contents !writes:any

    static class Caches {
        final Map<String, Cell> plain = new LinkedHashMap<>(); //= origin:java/util/LinkedHashMap
        final Map<String, Cell> recent = new LinkedHashMap<>(4, 1, true);
        Cell fromPlain(String key) { return plain.get(key); } //= pure reads:contents !reads:elements !reads:any
        Cell fromRecent(String key) { return recent.get(key); } //= changes:0, writes:contents
        boolean inRecent(String key) { return recent.containsKey(key); } //= pure
        static Cell fromHashMap(HashMap<String, Cell> a) { return a.get(""); } //= changes:1,
        static Cell fromAny(Map<String, Cell> a) { return a.get(""); } //= pure promised
    }

    // Streams
    static long streamed(ArrayList<Cell> a) { return a.stream().filter(c -> c.value > 0).map(Cell::self).count(); } //= pure
    static long peeked(ArrayList<Cell> a) { return a.stream().map(Cell::self).peek(Cell::bump).count(); } //= changes:1,
    static long mappedToNew(ArrayList<Cell> a) { return a.stream().map(Cell::new).peek(Cell::bump).count(); } //= pure
    static long flattened(Cell a) { return Stream.of(a).flatMap(c -> Stream.of(c.next)).mapToInt(Cell::bump).sum(); } //= changes:1,
    static long oldStream(Stream<Cell> a) { return a.count(); } //= changes:1,world varies writes:any
    static int collected(ArrayList<Cell> a) { return a.stream().collect(Collectors.toList()).get(0).bump(); } //= changes:1,
    static Object collectedAndSorted(int n) { var b = IntStream.range(0, n).boxed().collect(Collectors.toList()); b.sort(null); return b; } //= pure makes
    static Object intoOld(ArrayList<Cell> a, ArrayList<Cell> b) { return a.stream().collect(Collectors.toCollection(() -> b)); } //= changes:1,2,
    static Object downstream(ArrayList<Cell> a) { return a.stream().collect(Collectors.groupingBy(Cell::value, Collectors.summingInt(Cell::bump))); } //= changes:1,
    static Object groups(ArrayList<Cell> a) { return a.stream().collect(Collectors.groupingBy(Cell::value, TreeMap::new, Collectors.toList())); } //= pure makes
    static String joined(ArrayList<Cell> a) { return a.stream().map(c -> "" + c.value).sorted().collect(Collectors.joining(",")); } //= pure makes
    static int reduced(ArrayList<Cell> a) { return a.stream().reduce(new Cell(), (x, y) -> { x.bump(); return y; }).value; } //= changes:1,
    static int captured(int n) { int[] sum = {0}; IntStream.range(0, n).forEach(i -> sum[0] += i); return sum[0]; } //= pure

    // Values, text and the world
    static String built(String a) { return new StringBuilder(a).append(1).reverse().toString(); } //= pure makes !reads:contents
    static void appended(StringBuilder a) { a.append("x").append(1); } //= changes:1, writes:contents !writes:elements
    static void toAppendable(Appendable a) throws IOException { a.append("x"); } //= changes:1,world varies
    static String written(int n) { StringWriter s = new StringWriter(); new PrintWriter(s).println(n); return s.toString(); } //= pure
    static void throughWriter(StringWriter a) { new PrintWriter(a).print(1); } //= changes:1,
    static void printed(Cell a) { System.out.println(a.value); } //= changes:world varies !writes:any
    static void chars(String a, char[] b) { a.getChars(0, 1, b, 0); } //= changes:2,
    static String upper(String a) { return a.toUpperCase(); } //= pure reads:contents
    static String upperInRoot(String a) { return a.toUpperCase(Locale.ROOT); } //= pure !reads:contents
    static Object transformed(String a) { return a.transform(s -> calls++); } //= changes:1,world varies
    static boolean matched(String a) { Matcher m = WORD.matcher(a); return m.find() && m.group().isEmpty(); } //= pure !reads:contents
    static boolean matchedShared(String a) { return SHARED.reset(a).matches(); } //= changes:1,world
    static BigDecimal money(BigDecimal a) { return a.add(BigDecimal.ONE).setScale(2); } //= pure makes !reads:contents
    static Integer box(int a) { return a; } //= pure makes
    static LocalDate tomorrow(LocalDate a) { return a.plusDays(1); } //= pure !reads:contents
    static LocalDate today() { return LocalDate.now(); } //= pure varies
    static double chance() { return Math.random(); } //= pure varies
    static long clock() { return System.nanoTime(); } //= pure varies
    static int atomic(AtomicInteger a) { return a.getAndIncrement(); } //= changes:1,
    static int atomicRead(AtomicInteger a) { return a.get(); } //= pure reads:contents
    static int throughAtomic(Cell a) { return new AtomicReference<>(a).get().bump(); } //= changes:1,
    static void slept() throws Exception { Thread.sleep(1); } //= changes:world varies !writes:any
    static void threaded(Cell a) { new Thread(a::bump).start(); } //= changes:1,world varies writes:any
    static void reflected(Cell a) throws Exception { Copyable.class.getDeclaredField("n").set(a, 1); } //= changes:1,world varies writes:any

    static class Origins {
        static final Object LOCK = new Object(); //= origin:java/lang/Object
        List<Cell> renewed = new ArrayList<>(); //= origin:java/util/ArrayList
        List<Cell> mixed = new ArrayList<>(); //= origin:none
        List<Cell> given = new ArrayList<>(); //= origin:none
        List<Cell> first; //= origin:none
        List<Cell> second; //= origin:none
        List<Cell> spread; //= origin:none
        List<Cell> inherited = new ArrayList<>(); //= origin:none
        private List<Cell> nested = new ArrayList<>(); //= origin:none
        volatile Cell updated = new Cell(); //= origin:none
        Cell named = new Cell(); //= origin:none
        Cell neverSet; //= origin:none
        int[] numbers = new int[2]; //= origin:[I

        void change(boolean b, List<Cell> list, Origins[] all) throws Exception {
            renewed = b ? null : new ArrayList<>();
            mixed = new LinkedList<>();
            given = list;
            first = second = new ArrayList<>();
            List<Cell> one = new ArrayList<>();
            for (Origins each : all) each.spread = one;
            AtomicReferenceFieldUpdater.newUpdater(Origins.class, Cell.class, "updated");
            set(this, "named");
        }

        static void set(Object holder, String name) throws Exception {
            holder.getClass().getDeclaredField(name).set(holder, null);
        }

        class Inner { void drop(List<Cell> list) { nested = list; } }
    }
    static class Heir extends Origins {}
    static class Stranger { void drop(Heir heir) { heir.inherited = List.of(); } }

    public static void main(String[] args) {}
}
