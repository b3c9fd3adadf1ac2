package cupper.trials;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The constructors, methods and constants that give objects of a type, and the methods that change them. */
final class Makers {
    /** Of the JDK's, only these are used, since most of the others reach outside the program. */
    private static final String[] USUAL = {
            "java.util.ArrayList#<init>()",
            "java.util.LinkedList#<init>()",
            "java.util.LinkedHashSet#<init>()",
            "java.util.HashSet#<init>()",
            "java.util.LinkedHashMap#<init>()",
            "java.util.HashMap#<init>()",
            "java.util.Optional#empty()",
            "java.util.Optional#of(java.lang.Object)",
            "java.lang.StringBuilder#<init>()",
            "java.lang.StringBuilder#<init>(java.lang.String)",
            "java.lang.StringBuffer#<init>(java.lang.String)",
            "java.io.StringWriter#<init>()",
            "java.io.StringReader#<init>(java.lang.String)",
            "java.io.ByteArrayInputStream#<init>(byte[])",
            "java.io.ByteArrayOutputStream#<init>()",
            "java.lang.RuntimeException#<init>(java.lang.String)",
    };

    /** For a type that none of the usual ones has. */
    private static final String[] RARE = {
            "java.util.TreeSet#<init>()",
            "java.util.TreeMap#<init>()",
            "java.util.ArrayDeque#<init>()",
            "java.util.PriorityQueue#<init>()",
            "java.util.Stack#<init>()",
            "java.util.Properties#<init>()",
            "java.util.concurrent.ConcurrentHashMap#<init>()",
            "java.util.List#iterator()",
            "java.util.List#listIterator()",
            "java.util.List#stream()",
            "java.util.Comparator#naturalOrder()",
            "java.util.Comparator#reverseOrder()",
            "java.util.AbstractMap$SimpleEntry#<init>(java.lang.Object,java.lang.Object)",
            "java.util.OptionalInt#of(int)",
            "java.util.OptionalLong#of(long)",
            "java.util.OptionalDouble#of(double)",
            "java.util.BitSet#valueOf(byte[])",
            "java.util.UUID#<init>(long,long)",
            "java.util.Date#<init>(long)",
            "java.util.Random#<init>(long)",
            "java.util.regex.Pattern#compile(java.lang.String)",
            "java.text.ParsePosition#<init>(int)",
            "java.math.MathContext#<init>(int,java.math.RoundingMode)",
            "java.time.Duration#ofMillis(long)",
            "java.time.Instant#ofEpochSecond(long)",
            "java.time.LocalDate#ofEpochDay(long)",
            "java.time.LocalTime#ofSecondOfDay(long)",
            "java.time.LocalDateTime#of(java.time.LocalDate,java.time.LocalTime)",
            "java.time.ZoneOffset#ofHours(int)",
            "java.nio.ByteBuffer#wrap(byte[])",
            "java.nio.CharBuffer#wrap(char[])",
            "java.nio.charset.Charset#defaultCharset()",
            "java.io.PrintWriter#<init>(java.io.Writer)",
            "java.io.PrintStream#<init>(java.io.OutputStream)",
            "java.io.BufferedReader#<init>(java.io.Reader)",
            "java.io.DataInputStream#<init>(java.io.InputStream)",
            "java.io.DataOutputStream#<init>(java.io.OutputStream)",
            "java.io.ObjectOutputStream#<init>(java.io.OutputStream)",
            "java.io.IOException#<init>(java.lang.String)",
            "java.util.concurrent.atomic.AtomicInteger#<init>(int)",
            "java.util.concurrent.atomic.AtomicLong#<init>(long)",
            "java.util.concurrent.atomic.AtomicBoolean#<init>(boolean)",
            "java.util.concurrent.atomic.AtomicReference#<init>(java.lang.Object)",
    };

    private final Members members;
    private final List<String> classes;
    private final Map<Class<?>, List<Member>> offers = new HashMap<>();
    private final Map<Class<?>, List<Member>> makers = new HashMap<>();
    private final Map<Class<?>, List<Method>> changers = new HashMap<>();

    Makers(Members members, List<String> classes) {
        this.members = members;
        this.classes = classes;
    }

    /** For one of the keys above, or their like. */
    Executable inJdk(String key) {
        int mark = key.indexOf('#');
        Class<?> owner = members.load(key.substring(0, mark));
        for (Executable each : members.overloads(owner, key.substring(mark + 1, key.indexOf('(')))) {
            if (Members.key(each).endsWith(key.substring(mark))) return each;
        }
        throw new IllegalStateException("the JDK lacks " + key);
    }

    List<Member> of(Class<?> type) {
        List<Member> found = makers.get(type);
        if (found != null) return found;
        found = new ArrayList<>();
        if (Types.isJdk(type)) {
            addListed(USUAL, type, found);
            if (found.isEmpty()) addListed(RARE, type, found);
        } else if (!classes.contains(type.getName())) {
            addOffered(type, type, found);
        }
        // The program's own collections may break the promises of their interfaces, as a caller's would not.
        for (int i = 0; !Types.isJdk(type) && i < classes.size(); i++)
            addOffered(members.load(classes.get(i)), type, found);
        for (Constructor<?> hidden :
                found.isEmpty() && isConcrete(type) ? type.getDeclaredConstructors() : new Constructor<?>[ 0 ]) {
            if (!Types.isJdk(type)) found.add(Members.opened(hidden));
        }
        makers.put(type, found);
        return found;
    }

    private void addListed(String[] keys, Class<?> type, List<Member> found) {
        for (String key : keys) {
            boolean isOfList = key.startsWith("java.util.List#");
            if (!isOfList && !type.isAssignableFrom(members.load(key.substring(0, key.indexOf('#'))))) continue;
            if (type.isAssignableFrom(Members.resultOf(inJdk(key)))) found.add(inJdk(key));
        }
    }

    private void addOffered(Class<?> owner, Class<?> type, List<Member> found) {
        for (Member member : offersOf(owner)) {
            if (type.isAssignableFrom(Members.resultOf(member))) found.add(member);
        }
    }

    private static boolean isConcrete(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers()) && !Enum.class.isAssignableFrom(type);
    }

    /** What other classes can use, in an order that does not depend on the JVM. */
    private List<Member> offersOf(Class<?> owner) {
        List<Member> known = offers.get(owner);
        if (known != null) return known;
        Map<String, Member> sorted = new TreeMap<>();
        try {
            if (owner != null) addOffers(owner, sorted);
        } catch (LinkageError | Undecided unusable) {
            sorted.clear();
        }
        offers.put(owner, new ArrayList<>(sorted.values()));
        return offers.get(owner);
    }

    private static void addOffers(Class<?> owner, Map<String, Member> sorted) {
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (isOffered(constructor) && isConcrete(owner))
                sorted.put(Members.key(constructor), Members.opened(constructor));
        }
        for (Method method : owner.getDeclaredMethods()) {
            if (isOffered(method)) sorted.put(Members.key(method), Members.opened(method));
        }
        for (Field field : owner.getDeclaredFields()) {
            boolean isConstant = Members.isStatic(field) && Modifier.isFinal(field.getModifiers());
            if (isOffered(field) && isConstant) sorted.put(field.getName(), Members.opened(field));
        }
    }

    private static boolean isOffered(Member member) {
        return !member.isSynthetic() && (member.getModifiers() & (Modifier.PRIVATE | Modifier.NATIVE)) == 0;
    }

    /** The methods that may change an object of the class; the likelier ones twice. */
    List<Method> changing(Class<?> type) {
        List<Method> found = changers.get(type);
        if (found != null) return found;
        found = new ArrayList<>();
        for (Class<?> each = isMutable(type, 0) ? type : Object.class; !Types.isJdk(each);
                each = each.getSuperclass()) {
            for (Member member : offersOf(each)) {
                if (!(member instanceof Method) || Members.isStatic(member) || seemsToObserve((Method) member))
                    continue;
                found.add((Method) member);
                Class<?> result = Members.resultOf(member);
                if (result == void.class || result != Object.class && result.isAssignableFrom(type))
                    found.add((Method) member);
            }
        }
        changers.put(type, found);
        return found;
    }

    private static boolean seemsToObserve(Method method) {
        String name = method.getName();
        for (String opening : new String[] {"get", "is", "has", "to", "equals", "compareTo", "clone", "finalize"}) {
            boolean beginsSo = name.equals(opening)
                    || name.startsWith(opening) && Character.isUpperCase(name.charAt(opening.length()));
            if (beginsSo && !name.startsWith("getAnd")) return true;
        }
        return name.equals("hashCode");
    }

    private boolean isMutable(Class<?> type, int depth) {
        if (type.isPrimitive() || type.isEnum() || type == String.class || depth > 2) return false;
        if (type.isArray() || Types.isJdk(type))
            return !Number.class.isAssignableFrom(type) || type.getName().contains("Atomic");
        for (Field field : members.state(type)) {
            if (!Modifier.isFinal(field.getModifiers()) || isMutable(field.getType(), depth + 1)) return true;
        }
        return false;
    }

    /** What calls the code. For an abstract class's constructor, that runs it alone on an object of some subclass. */
    Executable callable(Executable code) {
        Class<?> owner = code.getDeclaringClass();
        for (int i = 0; code instanceof Constructor && !isConcrete(owner) && i < classes.size(); i++) {
            Class<?> subclass = members.load(classes.get(i));
            if (subclass == null || !owner.isAssignableFrom(subclass) || !isConcrete(subclass)) continue;
            try {
                Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
                Method maker = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class);
                return (Executable) maker.invoke(
                        factory.getMethod("getReflectionFactory").invoke(null), subclass, code);
            } catch (ReflectiveOperationException | LinkageError unavailable) {
                break;
            }
        }
        return code;
    }

    /** The one abstract method of an interface, or null. */
    static Method functionOf(Class<?> type) {
        Method only = null;
        for (Method method : type.isInterface() ? type.getMethods() : new Method[0]) {
            if (!Modifier.isAbstract(method.getModifiers()) || method.getName().equals("equals")) continue;
            if (only != null) return null;
            only = method;
        }
        return only;
    }
}
