#include "infer/code/purity/jdk_table.h"

#include "base/map.h"
#include "base/text.h"
#include "runtime/classes/loader.h"

#define BOXES "Integer Long Short Byte Character Boolean Float Double"
#define TIMES                                                                                                    \
    "java/time/Duration java/time/Instant java/time/Local* java/time/Month* java/time/Offset* java/time/Period " \
    "java/time/Year* java/time/Zone* java/time/DayOfWeek java/time/chrono/Chrono* java/time/chrono/Iso* "        \
    "java/time/temporal/Chrono* java/time/temporal/Temporal java/time/temporal/TemporalAccessor "                \
    "java/time/temporal/TemporalAmount java/time/temporal/TemporalField java/time/temporal/TemporalUnit "        \
    "java/time/temporal/ValueRange java/time/format/DateTimeFormatter"
#define VALUES "String " BOXES " java/math/* Locale Currency UUID Pattern Charset " TIMES
#define BUILDERS "java/lang/*StringBuilder StringBuffer StringWriter"
#define OUTPUTS                                                                                         \
    "java/lang/Appendable java/io/Flushable java/io/Writer java/io/PrintWriter java/io/BufferedWriter " \
    "java/io/OutputStream java/io/FilterOutputStream java/io/PrintStream"
#define COLLECTIONS "java/lang/Iterable Collection"
#define ITERATORS "java/util/Iterator java/util/ListIterator java/util/PrimitiveIterator* java/util/Enumeration"
#define SORTED "SortedSet SortedMap PriorityQueue PriorityBlockingQueue"
#define ENTRIES "java/util/Map$Entry java/util/AbstractMap$Simple*"
#define COUNTERS "AtomicInteger AtomicLong AtomicBoolean AtomicIntegerArray AtomicLongArray LongAdder DoubleAdder"
#define ATOMICS COUNTERS " AtomicReference AtomicReferenceArray"
#define FORMATS "java/text/NumberFormat java/text/DecimalFormat"
#define STATISTICS "java/util/*SummaryStatistics"
#define HELD "items(0) | keys(0)"
#define ENTRY "with(back(Map$Entry, 0), items(0), keys(0))"
#define FLOWING "with(new, items(0))"
#define COLLECTED "items(new)"
#define PUT_ALL \
    "put(0, Map$Entry.getKey(each(Map.entrySet(1))), Map$Entry.getValue(each(Map.entrySet(1)))); Map.size(1)"
#define TO_MAP "gives(put(HashMap, call(1, " COLLECTED "), call(2, " COLLECTED ")))"

// clang-format off
static const JdkRow rows[] = {
    {"Object", "<init> getClass"},
    {"Object", "equals toString", "follow"},
    {"Object", "hashCode", "identity(0)"},
    {"Object", "clone", NULL, "copy(0)"},
    {"Record Number", "<init>()"},
    {"Enum", "<init> ordinal equals hashCode compareTo getDeclaringClass values valueOf"},
    {"Enum", "name toString", NULL, "old"},
    {"Class", "cast", NULL, "1"},
    {"Class", "getName getSimpleName getTypeName getCanonicalName getPackageName getSuperclass getComponentType "
              "getModifiers is* asSubclass desiredAssertionStatus toString equals hashCode"},
    {"Class", "getEnumConstants", NULL, "with(new, Enum)"},
    {"java/lang/reflect/Array", "newInstance(Class,int) getLength"},
    {"java/lang/reflect/Array", "get", NULL, "items(1) | Number | Boolean | Character"},
    {"java/lang/reflect/Array", "set", "hold(1, 3)"},

    // Exceptions
    {"java/lang/Throwable", "<init>(Throwable)", "Object.toString(1); hold(0, 1); Throwable.fillInStackTrace(0)"},
    {"java/lang/Throwable", "<init>", "hold(0, as(all, Throwable)); Throwable.fillInStackTrace(0)"},
    {"java/lang/Throwable", "initCause", "hold(0, 1); Object.toString(1)", "0"},
    {"java/lang/Throwable", "addSuppressed", "hold(0, 1)"},
    {"java/lang/Throwable", "getCause", NULL, "items(0)"},
    {"java/lang/Throwable", "getSuppressed", NULL, FLOWING},
    {"Throwable", "fillInStackTrace", "change(0)", "0"},
    {"Throwable", "getMessage"},
    {"Throwable", "<init> getCause getLocalizedMessage toString getErrorOffset getErrorIndex getIndex", "follow"},

    // The JDK's code is plain enough here. An abstract method has none, so it may do anything.
    {"java/util/Objects", "check*"},
    {"java/util/Comparator", "reversed", NULL, "with(Collections$ReverseComparator2, 0)"},
    {"java/util/Optional", "stream", NULL, "with(new, items(0))"},
    {"java/util/Objects java/util/Optional* java/util/function/* java/util/Comparator java/util/Comparators* "
     "java/util/Collections$ReverseComparator* java/util/AbstractList$* java/util/AbstractMap$1* "
     "java/util/AbstractMap$2* java/util/AbstractMap$*Iterator", "*", "follow"},
    {"java/util/Map$Entry java/util/Collections", "comparingBy* lambda$comparingBy* reverseOrder", "follow"},
    {"java/lang/String$CaseInsensitiveComparator", "compare"},
    {"java/lang/String$CaseInsensitiveComparator", "reversed thenComparing* lambda$*", "follow"},
    {"jdk/internal/util/ArraysSupport", "newLength hugeLength"},

    // Text
    {"String", "format(Locale,*", "format(2, items(3))"},
    {"String", "format", "setting; format(1, items(2))"},
    {"String", "formatted", "setting; format(0, items(1))"},
    {"String", "valueOf(Object)", NULL, "Object.toString(1) | new"},
    {"String", "join(CharSequence,Iterable)", "consult(1 | as(each(2), CharSequence))"},
    {"String", "getChars", "change(3)"},
    {"String", "toUpperCase() toLowerCase()", "setting"},
    {"String Pattern", "lines splitAsStream", "consult(all)", "with(new, String)"},
    {"Formattable", "formatTo"},
    {"java/util/Formatter", "format", "setting; format(as(all, String), items(last)); change(0)", "0"},
    {"java/text/MessageFormat", "format(String,Object[])", "setting; format(1, items(2))"},
    {"java/lang/CharSequence", "length charAt isEmpty subSequence toString chars codePoints", "read(0)"},
    {"java/lang/CharSequence", "compare", "consult(all)"},
    {BUILDERS, "<init>", "consult(all)"},
    {BUILDERS, "append(Object) insert(int,Object)", "Object.toString(last); change(0)", "0"},
    {BUILDERS, "append* insert write delete* replace reverse set* repeat ensureCapacity trimToSize",
     "consult(all); change(0)", "0"},
    {BUILDERS, "getChars", "read(0); change(3)"},
    {BUILDERS, "length isEmpty charAt codePoint* *ndexOf sub* toString compareTo chars flush close", "read(0); consult(all)"},
    {"StringJoiner", "<init>", "consult(all)"},
    {"StringJoiner", "add setEmptyValue", "consult(1); change(0)", "0"},
    {"StringJoiner", "toString length", "read(0)"},
    {"StringTokenizer", "<init> countTokens", "read(0)"},
    {"StringTokenizer", "hasMoreTokens nextToken", "change(0)"},
    {"Pattern", "matcher", "consult(1)", "with(new, 1)"},
    {"Matcher", "matches find lookingAt replaceAll(String) replaceFirst(String)",
     "consult(as(items(0), CharSequence)); change(0)"},
    {"Matcher", "reset region", "consult(all | as(items(0), CharSequence)); hold(0, all)", "0"},
    {"Matcher java/util/regex/MatchResult", "group", "consult(as(items(0), CharSequence))"},
    {"Matcher java/util/regex/MatchResult", "start end groupCount hitEnd", "read(0)"},
    {"Matcher", "quoteReplacement"},
    {"ParsePosition", "<init>"},
    {"ParsePosition", "get* toString equals hashCode", "read(0 | all)"},
    {"ParsePosition", "set*", "change(0)"},
    {"DecimalFormatSymbols", "getInstance <init>", "setting"},
    {"DecimalFormatSymbols", "get*Separator get*Sign getZeroDigit getPercent", "read(0)"},
    {FORMATS, "<init>() <init>(String) <init>(String,DecimalFormatSymbols) get*Instance", "setting"},
    {FORMATS, "format(double) format(long) get*Digits getGroupingSize isGroupingUsed toPattern", "read(0)"},
    {FORMATS, "format(Object)", "read(0); consult(1)"},
    {FORMATS, "set*Digits setGrouping* setRoundingMode applyPattern", "change(0)"},

    // Output
    {"java/io/PrintWriter java/io/BufferedWriter java/io/PrintStream", "<init>(Writer*) <init>(OutputStream) "
     "<init>(OutputStream,boolean)", "with(0, 1)"},
    {OUTPUTS, "<init>()"},
    {OUTPUTS, "printf format", "setting; format(as(all, String), items(last)); output(0)", "0"},
    {OUTPUTS, "print(Object) println(Object)", "Object.toString(1); output(0)"},
    {OUTPUTS, "append write print println newLine flush", "consult(all); output(0)", "0"},

    // Clocks, chance and the system
    {"Math StrictMath UUID", "random randomUUID", "varies"},
    {"BigInteger", "*ProbablePrime", "consult(all); varies"},
    {"System", "currentTimeMillis nanoTime", "varies"},
    {"System", "identityHashCode", "identity(1)"},
    {"System", "arraycopy", "hold(3, items(1))"},
    {"System", "lineSeparator getProperty getenv(String)", "setting"},
    {"Integer Long Boolean", "getInteger getLong getBoolean", "setting"},
    {"Thread ThreadLocalRandom", "currentThread current", "varies", "old"},
    {"Random", "<init>", "varies"},
    {"Random", "nextInt nextLong nextDouble nextFloat nextBoolean nextGaussian", "varies; change(0)"},
    {"ReentrantLock java/util/concurrent/locks/Lock", "lock unlock tryLock()", "varies; change(0)"},
    {"ReentrantLock", "<init>"},
    {"java/time/Clock java/time/InstantSource", "instant millis getZone", "varies"},
    {"java/time/Clock", "systemUTC systemDefaultZone system fixed <init>", "setting; consult(all)"},
    {TIMES, "now dateNow", "varies; Clock.instant(all); Clock.getZone(all)"},
    {"java/util/Date", "<init>()", "varies"},
    {"java/util/Date", "<init>(long) from"},
    {"java/util/Date", "getTime toInstant hashCode", "read(0)"},
    {"java/util/Date", "before after compareTo equals", "read(0); Date.getTime(1)"},
    {"java/util/Date", "setTime", "change(0)"},
    {"java/util/Date", "clone", NULL, "copy(0)"},

    // Values
    {"Character", "toChars(int,char[],int)", "change(2)"},
    {"Pattern DateTimeFormatter", "hashCode", "identity(0)"},
    {"Locale Currency ZoneId", "getDefault getDisplay* getSymbol systemDefault", "setting; values"},
    {"DateTimeFormatter", "ofPattern(String) ofLocalized*", "setting; values"},
    {VALUES, "equals(Object) compareTo(Object)", "kin"},
    {VALUES " Math StrictMath java/time/temporal/TemporalAdjusters", "*", "values"},
    {"TimeUnit", "convert to*", "values"},

    // Atomics and other small mutable objects
    {ATOMICS, "<init>(*[])", "hold(0, items(1))"},
    {ATOMICS, "<init>", "hold(0, all)"},
    {ATOMICS, "hashCode equals", "identity(0)"},
    {ATOMICS, "updateAndGet getAndUpdate", "hold(0, call(last, items(0)))", "items(0)"},
    {ATOMICS, "accumulateAndGet getAndAccumulate", "hold(0, call(last, items(0), 1 | 2))", "items(0)"},
    {ATOMICS, "set* lazySet getAnd* *AndGet compareAnd* add increment decrement reset", "hold(0, all)", "items(0)"},
    {ATOMICS, "get getPlain getAcquire getOpaque length sum *Value", "read(0)", "items(0)"},
    {COUNTERS, "toString", "read(0)"},
    {"java/lang/Number", "*Value toString equals hashCode", "read(0)"},
    {"java/lang/Comparable", "compareTo", "read(0 | 1)"},
    {"BitSet", "<init>"},
    {"BitSet", "get next*Bit previous*Bit cardinality isEmpty length size toString equals hashCode intersects",
     "read(0 | all)"},
    {"BitSet", "set clear flip and andNot or xor", "read(all); change(0)"},
    {STATISTICS, "get*", "read(0)"},

    // Arrays
    {"Arrays", "sort(*Comparator)", "Comparator.compare(comparator(last), items(1), items(1)); change(1)"},
    {"Arrays", "sort", "Comparable.compareTo(items(1), items(1)); change(1)"},
    {"Arrays", "fill", "hold(1, last)"},
    {"Arrays", "setAll", "hold(1, call(2))"},
    {"Arrays", "copyOf copyOfRange stream", NULL, "with(new, items(1))"},
    {"Arrays", "asList", NULL, "with(back(new, 1), items(1))"},
    {"Arrays", "binarySearch(*Comparator)", "Comparator.compare(comparator(last), items(1), 2 | 4)"},
    {"Arrays", "binarySearch", "Comparable.compareTo(items(1), last)"},
    {"Arrays", "*Comparator)", "unknown"},
    {"Arrays", "compare*", "Comparable.compareTo(items(1), items(all))"},
    {"Arrays", "equals mismatch", "Object.equals(items(1), items(all))"},
    {"Arrays", "hashCode", "Object.hashCode(items(1))"},
    {"Arrays", "toString", "Object.toString(items(1))"},
    {"Arrays", "deepEquals*", "Object.equals(deep(1), deep(2))"},
    {"Arrays", "deepHashCode", "Object.hashCode(deep(1))"},
    {"Arrays", "deepToString", "Object.toString(deep(1))"},

    // Collections. A wrapper stands for the collection itself.
    {"Collections", "empty*"},
    {"Collections", "singletonMap", NULL, "with(new, 2, 1)"},
    {"Collections", "singleton* nCopies", NULL, "with(new, all)"},
    {"Collections", "unmodifiable* synchronized*", NULL, "1 | new"},
    {"Collections", "sort(List)", "List.sort(1, natural)"},
    {"Collections", "sort", "List.sort(1, comparator(2))"},
    {"Collections", "reverse swap fill", "List.set(1, none, each(1) | List.get(1) | 2)"},
    {"Collections", "shuffle(List)", "varies; List.set(1, none, each(1))"},
    {"Collections", "addAll", "Collection.add(1, items(2))"},
    {"Collections", "min(Collection) max(Collection)", "Comparable.compareTo(each(1), each(1))", "each(1)"},
    {"Collections", "min max", "Comparator.compare(comparator(2), each(1), each(1))", "each(1)"},
    {"Collections", "binarySearch(List,Object)", "Comparable.compareTo(each(1) | List.get(1), 2)"},
    {"Collections", "binarySearch", "Comparator.compare(comparator(3), each(1) | List.get(1), 2)"},
    {"Collections", "frequency", "Object.equals(2, each(1))"},
    {"Collections", "disjoint", "Collection.contains(all, each(all))"},
    {"javax/* java/awt/* java/beans/* java/security/* java/util/jar/* java/net/URL WeakHashMap DelayQueue "
     "SynchronousQueue TransferQueue", "*", "unknown"},
    {"EnumSet", "complementOf of(*[])", "items(last)", "with(new, Enum)"},
    {"EnumSet", "allOf noneOf range of", NULL, "with(new, Enum)"},
    {"List Set EnumSet", "copyOf of(Object[])", NULL, "put(new, each(1))"},
    {"List Set", "of", NULL, "put(new, all)"},
    {"Map", "of", NULL, "put(new, odd, even)"},
    {"Map", "entry", NULL, "with(new, 2, 1)"},
    {"Map", "ofEntries", NULL, "put(new, Map$Entry.getKey(items(1)), Map$Entry.getValue(items(1)))"},
    {"Map", "copyOf", NULL, "put(new, Map$Entry.getKey(each(Map.entrySet(1))), Map$Entry.getValue(each(Map.entrySet(1))))"},
    {SORTED, "<init>(*Comparator)", "order(0, comparator(last))"},
    {SORTED, "<init>() <init>(int)", "order(0, natural)"},
    {"SortedMap", "<init>", "order(0, natural | comparators(1)); " PUT_ALL},
    {SORTED, "<init>", "order(0, natural | comparators(1)); put(0, each(1))"},
    {"Collection Map", "<init>() <init>(int) <init>(int,int) <init>(int,float*) <init>(int,boolean) <init>(Class)"},
    {"Collection Map", "size isEmpty empty", "read(0)"},
    {"Collection Map", "clear ensureCapacity trimToSize", "change(0)"},
    {"Collection Map", "clone", NULL, "copy(0)"},
    {"Collection Map " ENTRIES, "toString", "Object.toString(" HELD ")"},
    {"List Set Map " ENTRIES, "hashCode", "Object.hashCode(" HELD ")"},
    {"SortedSet SortedMap", "sub* head* tail*", "find(0, all)", "view(new, 0)"},
    {"Collection Map", "subList reversed descendingSet descendingMap descendingIterator listIterator", NULL, "view(new, 0)"},

    {"Collection", "<init>(Collection) <init>(Object[]) addAll", "put(0, each(last))"},
    {COLLECTIONS, "iterator", "read(0)", "view(new, 0)"},
    {COLLECTIONS, "forEach", "read(0); call(1, items(0))"},
    {"Collection", "stream", NULL, "with(new, own(0))"},
    {"Collection", "toArray()", NULL, FLOWING},
    {"Collection", "toArray(Object[])", "hold(1, items(0))", "1 | " FLOWING},
    {"Collection", "toArray(IntFunction)", NULL, "hold(call(1), items(0)) | " FLOWING},
    {"Collection", "contains indexOf lastIndexOf search", "find(0, 1)"},
    {"Collection", "containsAll", "find(0, each(1))"},
    {"List", "equals", "Object.equals(items(0), each(as(1, List))); List.listIterator(1)"},
    {"Set", "equals", "find(0, each(as(1, Set)))"},
    {"Collection", "add addFirst addLast addElement offer(Object) offerFirst(Object) offerLast(Object) push",
     "put(0, last)", "last"},
    {"List", "set", "hold(0, 2); replace(0)", "items(0)"},
    {"List", "replaceAll", "hold(0, call(1, items(0))); replace(0)"},
    {"List", "sort", "Comparator.compare(comparator(1), items(0), items(0)); replace(0)"},
    {"Collection", "get getFirst getLast first last peek* element elementAt *stElement", NULL, "items(0)"},
    {"SortedSet", "floor ceiling lower higher", "find(0, 1)", "items(0)"},
    {"Collection", "remove(Object) remove*Occurrence", "find(0, 1); change(0)"},
    {"Collection", "remove removeFirst removeLast poll() pollFirst() pollLast() pop", "put(0, none)", "items(0)"},
    {"Collection", "removeIf", "call(1, items(0)); put(0, none)"},
    {"Collection", "removeAll retainAll", "Collection.contains(1, items(0)); find(0, each(1)); change(0)"},

    {"Map", "<init>(*Map) putAll", PUT_ALL},
    {"Map", "get getOrDefault", "find(0, 1); access(0)", "items(0) | 2"},
    {"Map", "containsKey", "find(0, 1)"},
    {"Map", "containsValue", "Object.equals(1, items(0))"},
    {"Map", "equals", "Object.equals(items(0), Map.get(1, keys(0))); Map.containsKey(1, keys(0)); Map.size(1); "
                      "find(0, Map$Entry.getKey(each(Map.entrySet(1))))"},
    {"Map", "keySet() *KeySet", NULL, "with(back(new, 0), keys(0))"},
    {"Map", "values", NULL, "with(back(new, 0), items(0))"},
    {"Map", "entrySet", NULL, "with(back(new, 0), " ENTRY ")"},
    {"Map", "forEach(BiConsumer)", "call(1, keys(0), items(0))"},
    {"Map", "put putIfAbsent replace(Object,Object)", "put(0, 1, 2)", "items(0)"},
    {"Map", "remove(Object)", "find(0, 1); change(0)", "items(0)"},
    {"Map", "remove replace", "Object.equals(2 | items(0), 2 | items(0)); find(0, 1); hold(0, 3)", "items(0)"},
    {"Map", "computeIfAbsent", "put(0, 1, call(2, 1))", "items(0)"},
    {"Map", "compute computeIfPresent", "put(0, 1, call(2, 1, items(0)))", "items(0)"},
    {"Map", "merge", "put(0, 1, 2 | call(3, items(0), 2))", "items(0)"},
    {"Map", "replaceAll", "hold(0, call(1, keys(0), items(0)))"},
    {"SortedMap", "poll*Entry", "change(0)", "with(new, items(0), keys(0))"},
    {"SortedMap", "*Entry", "find(0, all)", "with(new, items(0), keys(0))"},
    {"SortedMap", "*Key", "find(0, all)", "keys(0)"},
    {"Properties", "getProperty", "find(0, 1)", "items(0) | 2"},
    {"Properties", "setProperty", "put(0, 1, 2)", "items(0)"},
    {ENTRIES, "<init>(Object,Object)", "with(0, 2, 1)"},
    {ENTRIES, "getKey", NULL, "keys(0)"},
    {ENTRIES, "getValue", NULL, "items(0)"},
    {ENTRIES, "setValue", "hold(0, 1)", "items(0)"},
    {ENTRIES, "equals", "Object.equals(" HELD ", Map$Entry.getKey(1) | Map$Entry.getValue(1))"},
    {ITERATORS, "has* *Index", "read(0)"},
    {ITERATORS, "next* previous", "read(0); step(0)", "items(0)"},
    {ITERATORS, "forEachRemaining", "read(0); step(0); call(1, items(0))"},
    {ITERATORS, "remove", "change(0)"},
    {ITERATORS, "set add", "hold(0, 1); replace(0)"},

    // Streams. A function counts as called where it is given, on all that ever flows there.
    {"BaseStream", "empty range*"},
    {"BaseStream", "of(*[])", NULL, "with(new, items(1))"},
    {"BaseStream", "of ofNullable", NULL, "with(new, 1)"},
    {"BaseStream", "concat", NULL, "with(new, items(all))"},
    {"BaseStream", "generate", NULL, "with(new, call(1))"},
    {"BaseStream", "iterate", "call(2, items(new))", "with(new, 1 | call(last, items(new)))"},
    {"BaseStream", "filter takeWhile dropWhile peek forEach* *Match", "call(1, items(0))", FLOWING},
    {"BaseStream", "mapMulti*", "unknown"},
    {"BaseStream", "map*", NULL, "with(new, call(1, items(0)))"},
    {"BaseStream", "flatMap*", NULL, "with(new, items(as(call(1, items(0)), BaseStream)))"},
    {"BaseStream", "boxed", "items(0)", "with(new, Number)"},
    {"IntStream LongStream DoubleStream", "iterator", "items(0)", "with(new, Number)"},
    {"BaseStream", "distinct", "put(HashSet, items(0))", FLOWING},
    {"BaseStream", "sorted()", "Comparable.compareTo(items(0), items(0))", FLOWING},
    {"BaseStream", "sorted min(Comparator) max(Comparator)", "call(1, items(0))", FLOWING},
    {"BaseStream", "limit skip sequential unordered as*Stream count sum min max average summaryStatistics find* toList "
                   "toArray() iterator close", NULL, FLOWING},
    {"BaseStream", "toArray(IntFunction)", NULL, "hold(call(1), items(0))"},
    {"BaseStream", "reduce(*,*)", "with(List, 1 | items(0) | call(2, items(List)))", "items(List)"},
    {"BaseStream", "reduce", NULL, "with(new, items(0) | call(1, items(new)))"},
    {"BaseStream", "collect(Collector)", "with(1, items(0))", "keys(1)"},
    {"BaseStream", "collect", "call(2, call(1), items(0))", "call(1)"},

    // A collector's items are what it is fed, and its keys what it gives.
    {"Collectors", "toList toUnmodifiableList", "gives(with(ArrayList, " COLLECTED "))"},
    {"Collectors", "toSet toUnmodifiableSet", "gives(put(HashSet, " COLLECTED "))"},
    {"Collectors", "toCollection", "Collection.add(call(1), " COLLECTED "); gives(call(1))"},
    {"Collectors", "joining", "consult(all | as(" COLLECTED ", CharSequence)); gives(String)"},
    {"Collectors", "counting", "gives(Number)"},
    {"Collectors", "summing* averaging*", "call(1, " COLLECTED "); gives(Number)"},
    {"Collectors", "minBy maxBy", "call(1, " COLLECTED "); gives(with(Optional, " COLLECTED "))"},
    {"Collectors", "mapping", "gives(keys(with(2, call(1, " COLLECTED "))))"},
    {"Collectors", "filtering", "call(1, " COLLECTED "); gives(keys(with(2, " COLLECTED ")))"},
    {"Collectors", "collectingAndThen", "gives(call(2, keys(with(1, " COLLECTED "))))"},
    {"Collectors", "groupingBy(Function) partitioningBy(Predicate)",
     "gives(put(HashMap, call(1, " COLLECTED ") | Boolean, with(ArrayList, " COLLECTED ")))"},
    {"Collectors", "groupingBy(Function,Collector) partitioningBy",
     "gives(put(HashMap, call(1, " COLLECTED ") | Boolean, keys(with(2, " COLLECTED "))))"},
    {"Collectors", "groupingBy", "Map.put(call(2), call(1, " COLLECTED "), keys(with(3, " COLLECTED "))); "
                                 "change(Map.get(call(2))); gives(call(2))"},
    // Two equal keys go into an exception's message, with their values.
    {"Collectors", "to*Map(Function,Function)", TO_MAP "; Object.toString(items(HashMap) | keys(HashMap))"},
    {"Collectors", "to*Map(Function,Function,BinaryOperator)", TO_MAP "; hold(HashMap, call(3, items(HashMap)))"},
    {"Collectors", "toMap", "Map.merge(call(4), call(1, " COLLECTED "), call(2, " COLLECTED "), 3); gives(call(4))"},

    // Any other object of the JDK's
    {"*", "toString()", "read(0); identity(0); Object.toString(" HELD ")"},
    {"*", "hashCode()", "read(0); identity(0); Object.hashCode(" HELD ")"},
    {"*", "equals(Object)", "read(0 | 1); Object.equals(" HELD ", items(1) | keys(1))"},
};
// clang-format on

Class *jdk_class_named(const char *name) {
    static const char *const packages[] = {"lang",
                                           "util",
                                           "util/concurrent",
                                           "util/concurrent/atomic",
                                           "util/concurrent/locks",
                                           "util/stream",
                                           "util/regex",
                                           "math",
                                           "time",
                                           "time/format",
                                           "text",
                                           "io",
                                           "nio/charset"};
    static Map known;
    uint64_t *slot = map_slot(&known, handle_of(symbol_of(name)));
    for (size_t i = 0; i < COUNT_OF(packages) && !*slot; i++)
        *slot = handle_of(loader_peek(CLASS("java/lang/Object"), symbol_format("java/%s/%s", packages[i], name)));
    if (!*slot) fatal("the JDK lacks a class %s", name);
    return handle_target((Handle)*slot);
}

static const Strings *words_of(const char *text) {
    static Map known;
    uint64_t *slot = map_slot(&known, (uintptr_t)text);
    if (!*slot) {
        *slot = (uintptr_t)allocate(sizeof(Strings));
        text_split(text, " ", (Strings *)(uintptr_t)*slot);
    }
    return (const Strings *)(uintptr_t)*slot;
}

static bool is_among(Class *class, const char *classes) {
    const Strings *words = words_of(classes);
    VECTOR_EACH (word, *words) {
        if (!class != !strcmp(*word, "Object")) continue;
        bool is_pattern = strpbrk(*word, "/*");
        if (!class || (is_pattern ? text_matches(*word, class->name) : class_is_subtype(class, jdk_class_named(*word))))
            return true;
    }
    return false;
}

// As "add(int,Object)".
static char *short_signature(const Method *method) {
    Strings types = {0};
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        Symbol name = descriptor_source_name(type);
        VECTOR_PUSH(types, strrchr(name, '.') ? strrchr(name, '.') + 1 : name);
    }
    char *parameters = text_join(&types, ","), *signature = format_text("%s(%s)", method->name, parameters);
    free(parameters);
    VECTOR_FREE(types);
    return signature;
}

static bool fits(const JdkRow *row, Class *class, const Method *method, const char *signature) {
    // A class whose code is followed may be an interface, whose objects need not have Object's methods.
    if (class && !method->owner->super && row->effects && !strcmp(row->effects, "follow")) return false;
    const Strings *patterns = words_of(row->methods);
    VECTOR_EACH (pattern, *patterns)
        if (text_matches(*pattern, strpbrk(*pattern, "()") ? signature : method->name))
            return is_among(class, row->classes);
    return false;
}

const JdkRow *jdk_row_for(Class *class, const Method *method) {
    char *signature = short_signature(method);
    const JdkRow *row = rows;
    while (row < rows + COUNT_OF(rows) && !fits(row, class, method, signature)) row++;
    free(signature);
    return row < rows + COUNT_OF(rows) ? row : NULL;
}

const JdkRow *jdk_row_at(size_t index) {
    if (index >= COUNT_OF(rows)) return NULL;
    const Strings *words = words_of(rows[index].classes);
    VECTOR_EACH (word, *words)
        if (!strpbrk(*word, "/*")) jdk_class_named(*word);
    return &rows[index];
}

bool jdk_is_value(Class *class) {
    enum { UNASKED, VALUE, OTHER };
    static Map answers;
    uint64_t *answer = map_slot(&answers, handle_of(class));
    if (*answer == UNASKED) *answer = class->in_jdk && !class->element && is_among(class, VALUES) ? VALUE : OTHER;
    return *answer == VALUE;
}
