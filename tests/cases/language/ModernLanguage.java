// mode: run
// release: 25
import java.lang.classfile.*;
import java.lang.constant.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Pattern switches, virtual threads, scoped values, and classes that need dynamic constants and a bootstrap of their own. */
public class ModernLanguage {
    sealed interface Suit permits Red, Black, Joker {}
    enum Red implements Suit { HEARTS, DIAMONDS { } }
    enum Black implements Suit { SPADES }
    record Joker(int rank) implements Suit { public int rank() { if (rank < 0) throw new IllegalStateException("rank"); return rank; } }
    record Pair<A, B>(A first, B second) {}
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static int links;

    static String name(Suit suit) {
        return switch (suit) {
            case Red.HEARTS -> "hearts";
            case Red r when r.ordinal() > 5 -> "never";
            case Red.DIAMONDS, Black.SPADES -> "pointed";
            case Joker(int rank) when rank > 1 -> "high";
            case Joker _ -> "joker";
        };
    }

    static String kind(Object value) {
        return switch (value) {
            case null -> "null";
            case Pair(Pair(var a, String _), Integer n) when n > 0 -> "nested " + a;
            case Pair<?, ?>(Red r, _) -> switch (r) { case HEARTS -> "h"; case Red other when other.name().isEmpty() -> "?"; default -> "r"; };
            case int[] numbers when numbers.length > 0 -> "numbers";
            case Object[][] _, long[] _ -> "arrays";
            case String s -> switch (s) { case "a", "b" -> "early"; case String t when t.isBlank() -> "blank"; default -> "text"; };
            case Integer i -> switch (i) { case 1, -1 -> "unit"; case Integer j when j > 9 -> "big"; default -> "small"; };
            case Character c -> switch (c) { case 'x' -> "x"; case Character _ -> "char"; };
            default -> "other";
        };
    }

    public static CallSite link(MethodHandles.Lookup lookup, String name, MethodType type, Object... extra) throws Exception {
        links++;
        if (name.equals("broken")) throw new Exception("refused");
        System.out.println(name + type + Arrays.toString(extra));
        return new ConstantCallSite(MethodHandles.lookup().findStatic(Long.class, "sum", type));
    }

    public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type) {
        links++;
        return type == long.class ? (Object) (1L << 40) : type == byte.class ? (Object) (byte) -1 : null;
    }

    static void generated() throws Throwable {
        ClassDesc self = ClassDesc.of("ModernLanguage");
        DirectMethodHandleDesc link = ConstantDescs.ofCallsiteBootstrap(self, "link", ConstantDescs.CD_CallSite, ConstantDescs.CD_Object.arrayType());
        DirectMethodHandleDesc constant = ConstantDescs.ofConstantBootstrap(self, "constant", ConstantDescs.CD_Object);
        MethodTypeDesc sum = MethodTypeDesc.ofDescriptor("(JJ)J");
        ConstantDesc wide = DynamicConstantDesc.ofNamed(constant, "w", ConstantDescs.CD_long), none = DynamicConstantDesc.ofNamed(constant, "n", self);
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Made"), made -> {
            for (String name : List.of("works", "broken")) {
                made.withMethodBody(name, MethodTypeDesc.ofDescriptor("()J"), ClassFile.ACC_STATIC, code -> code.ldc(none).pop().ldc(wide)
                        .ldc(DynamicConstantDesc.ofNamed(constant, "b", ConstantDescs.CD_byte)).i2l()
                        .invokedynamic(DynamicCallSiteDesc.of(link, name, sum, 1, 2L, 3f, 4.0, "s", self, sum, constant, wide, none)).lreturn());
            }
            made.withMethodBody("data", MethodTypeDesc.ofDescriptor("()Ljava/lang/Object;"), ClassFile.ACC_STATIC,
                    code -> code.ldc(DynamicConstantDesc.of(ConstantDescs.BSM_CLASS_DATA)).areturn());
        });
        MethodHandles.Lookup hidden = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, "data", true, MethodHandles.Lookup.ClassOption.NESTMATE);
        Class<?> made = hidden.lookupClass();
        System.out.println(made.isHidden() + " " + made.getName().startsWith("Made/0x") + made.getNestHost() + made.descriptorString().startsWith("LMade.0x")
                + made.getDeclaredMethod("data").invoke(null));
        for (String name : List.of("works", "works", "broken", "broken")) {
            try {
                System.out.println((long) hidden.findStatic(made, name, MethodType.methodType(long.class)).invokeExact() + " " + links);
            } catch (BootstrapMethodError e) {
                System.out.println(e.getMessage() + " " + links);
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(Stream.of(Red.HEARTS, Red.DIAMONDS, Black.SPADES, new Joker(1), new Joker(2)).map(ModernLanguage::name).toList());
        System.out.println(Stream.of(null, new Pair<>(new Pair<>(1, "a"), 2), new Pair<>(Red.HEARTS, null), new Pair<>(Red.DIAMONDS, 1), new int[1], new int[0],
                new String[0][], "a", " ", "z", -1, 10, 5, 'x', 'y', 1L).map(ModernLanguage::kind).toList());
        for (Suit bad : Arrays.asList(new Joker(-1), null)) {
            try {
                name(bad);
            } catch (RuntimeException e) {
                System.out.println(e + " " + e.getCause());
            }
        }
        System.out.println(ScopedValue.where(USER, "a").call(() -> USER.get() + ScopedValue.where(USER, "b").call(USER::get) + USER.get()) + USER.isBound());
        Thread virtual = Thread.ofVirtual().name("v").start(() -> System.out.println(Thread.currentThread().isVirtual() + " " + Thread.currentThread().isDaemon() + USER.orElse("-")));
        virtual.join();
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Integer>> tasks = IntStream.range(0, 200).<Callable<Integer>>mapToObj(i -> () -> { Thread.sleep(1); return i; }).toList();
            System.out.println(pool.invokeAll(tasks).stream().mapToInt(Future::resultNow).sum());
        }
        System.out.println(Stream.of(1, 2, 3).gather(Gatherers.windowSliding(2)).toList().reversed());
        generated();
    }
}
