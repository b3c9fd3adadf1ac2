import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Tries the contracts of classes on inputs that no test used. Arguments: a number of rounds, then class names; a name
 * that ends in "!" gets small numbers only. Prints one line for each finding: a kind, a class, a clause and details.
 */
public final class Probe {
    private static final long[] EDGES = {Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, 65536};
    private static final double[] REAL_EDGES = {Double.NaN, -0.0, Double.POSITIVE_INFINITY, 1e300, Double.MIN_VALUE};

    private final Random random = new Random(1);
    private final List<Object> pool = new ArrayList<>();
    private final Map<Object, Type> containerTypes = new IdentityHashMap<>();
    private final Set<String> reported = new HashSet<>();
    private final Class<?> owner;
    private final boolean staysSmall;

    private Probe(Class<?> owner, boolean staysSmall) {
        this.owner = owner;
        this.staysSmall = staysSmall;
    }

    void report(String kind, String clause, String details) {
        if (reported.add(kind + clause)) {
            System.out.println(String.join("\t", kind, owner.getName(), clause, details.replaceAll("[^ -~]", "?")));
        }
    }

    private long number() {
        int kind = random.nextInt(12);
        if (kind == 0 && !staysSmall) return EDGES[random.nextInt(EDGES.length)];
        if (kind == 1 && !staysSmall) return random.nextLong() >> random.nextInt(64);
        if (kind == 2) return random.nextInt(2001) - 500;
        return kind < 7 ? random.nextInt(4) : random.nextInt(16) - 4;
    }

    private double real() {
        return random.nextInt(12) == 0 ? REAL_EDGES[random.nextInt(REAL_EDGES.length)] : number() / 4.0;
    }

    private char letter() {
        return random.nextBoolean() ? "ab0 (".charAt(random.nextInt(5)) : (char) (32 + random.nextInt(95));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Object primitive(Class<?> type) {
        if (type == boolean.class) return random.nextBoolean();
        if (type == char.class) return random.nextInt(8) == 0 ? (char) number() : letter();
        if (type == byte.class) return (byte) number();
        if (type == short.class) return (short) number();
        if (type == int.class) return (int) number();
        if (type == long.class) return number();
        if (type == float.class) return (float) real();
        return real();
    }

    private static Class<?> erased(Type type) {
        if (type instanceof ParameterizedType generic) return erased(generic.getRawType());
        if (type instanceof GenericArrayType array) return erased(array.getGenericComponentType()).arrayType();
        if (type instanceof WildcardType wildcard) return erased(wildcard.getUpperBounds()[0]);
        return type instanceof TypeVariable<?> variable ? erased(variable.getBounds()[0]) : (Class<?>) type;
    }

    private static boolean isContainer(Object object) {
        return object instanceof Collection || object instanceof Map || object instanceof Optional;
    }

    private Object item(Type container, int position, int depth) {
        return value(container instanceof ParameterizedType generic ? generic.getActualTypeArguments()[position]
                : Integer.class, depth + 1);
    }

    /** Null for other types. Sets and maps keep their order when a Heap restores them. */
    private Object container(Type generic, int depth) {
        Class<?> type = erased(generic);
        if (type == Optional.class) return Optional.ofNullable(random.nextBoolean() ? item(generic, 0, depth) : null);
        if (Map.class.isAssignableFrom(type) && type.isAssignableFrom(LinkedHashMap.class)) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (int n = random.nextInt(5); n > 0; n--) map.put(item(generic, 0, depth), item(generic, 1, depth));
            return map;
        }
        List<Collection<Object>> kinds = List.of(new ArrayList<>(), new LinkedHashSet<>());
        kinds = kinds.stream().filter(type::isInstance).toList();
        if (!Iterable.class.isAssignableFrom(type) || kinds.isEmpty()) return null;
        Collection<Object> items = pick(kinds);
        for (int n = random.nextInt(5); n > 0; n--) items.add(item(generic, 0, depth));
        return items;
    }

    /** Often an object that was used before, so that arguments are aliases of each other and of fields. */
    private Object value(Type generic, int depth) {
        Class<?> type = erased(generic);
        if (type.isPrimitive()) return primitive(type);
        if (random.nextInt(20) == 0 || depth > 3) return null;
        List<Object> known = pool.stream().filter(type::isInstance)
                .filter(object -> !isContainer(object) || generic.equals(containerTypes.get(object))).toList();
        if (!known.isEmpty() && !type.isEnum() && random.nextInt(3) == 0) return pick(known);
        Object made = container(generic, depth);
        if (made != null) containerTypes.put(made, generic);
        if (made == null) made = make(type, depth);
        if (made != null) pool.add(made);
        return made;
    }

    private Object make(Class<?> type, int depth) {
        if (type.isEnum()) return pick(List.of(type.getEnumConstants()));
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), random.nextInt(7));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, value(type.getComponentType(), depth + 1));
            }
            return array;
        }
        if (type == String.class || type == CharSequence.class) {
            StringBuilder text = new StringBuilder();
            for (int n = random.nextInt(6); n > 0; n--) text.append(letter());
            return random.nextBoolean() ? text.toString() : text.toString().intern();
        }
        if (type == StringBuilder.class) return new StringBuilder((String) make(String.class, depth));
        if (type == BigDecimal.class) return BigDecimal.valueOf(number(), random.nextInt(5) - 1);
        if (type == Long.class) return number();
        if (type == Double.class) return real();
        if (type == Character.class) return letter();
        if (type == Boolean.class) return random.nextBoolean();
        if (type.isAssignableFrom(Integer.class)) return (int) number();
        if (!Heap.isProgram(type) || Modifier.isAbstract(type.getModifiers())) return null;
        return invoke(pick(sorted(type.getDeclaredConstructors())), null, depth + 1);
    }

    private static <T> List<T> sorted(T[] members) {
        return Arrays.stream(members).sorted(Comparator.comparing(Object::toString)).toList();
    }

    private Object[] values(Type[] types, int depth) {
        return Arrays.stream(types).map(type -> value(type, depth)).toArray();
    }

    private Object invoke(Executable code, Object receiver, int depth) {
        Object[] arguments = values(code.getGenericParameterTypes().length == code.getParameterCount()
                ? code.getGenericParameterTypes() : code.getParameterTypes(), depth);
        code.setAccessible(true);
        try {
            return code instanceof Method method ? method.invoke(receiver, arguments)
                    : ((Constructor<?>) code).newInstance(arguments);
        } catch (InvocationTargetException refused) {
            return null;
        } catch (ReflectiveOperationException broken) {
            throw new AssertionError(broken);
        }
    }

    private List<String> broken(String list, Object object) throws ReflectiveOperationException {
        Method method = owner.getDeclaredMethod(list);
        method.setAccessible(true);
        return Trial.cast(method.invoke(object));
    }

    /** Uses the object as any client may, tested methods or not. Invariants must survive that. */
    private Object exercised(List<Method> methods) throws ReflectiveOperationException {
        Object object = value(owner, 0);
        for (int steps = random.nextInt(8); object != null && steps >= 0; steps--) {
            if (new Heap(owner, object).isTooLarge()) return null;
            for (String clause : broken("$invariants", object)) report("false", "invariant " + clause, "");
            if (steps > 0 && !methods.isEmpty()) {
                Object given = invoke(pick(methods), object, 1);
                if (given != null) pool.add(given);
                scribble(pool);
            }
        }
        return object;
    }

    /** Changes the arrays that clients hold. */
    private void scribble(List<Object> objects) {
        for (Object array : List.copyOf(objects)) {
            if (!array.getClass().isArray() || Array.getLength(array) == 0 || random.nextInt(4) != 0) continue;
            Array.set(array, random.nextInt(Array.getLength(array)), value(array.getClass().getComponentType(), 3));
        }
    }

    /** A contract assumes the printed invariants and no more, so it must hold in any state that has them. */
    private void scramble(Object object) throws ReflectiveOperationException {
        for (Field field : Heap.fields(owner, false)) {
            if (Modifier.isFinal(field.getModifiers()) || random.nextBoolean()) continue;
            Object old = field.get(object);
            field.set(object, value(field.getGenericType(), 1));
            if (!broken("$invariants", object).isEmpty()) field.set(object, old);
        }
        for (String clause : broken("$ideals", object)) report("missed", clause, "");
    }

    private void tryContract(Method contract, List<Method> methods, int rounds) throws ReflectiveOperationException {
        String subject = contract.getName().substring(contract.getName().lastIndexOf('$') + 1);
        Type[] types = contract.getGenericParameterTypes();
        int tried = 0;
        int covered = 0;
        for (int round = 0; round < rounds; round++) {
            pool.clear();
            containerTypes.clear();
            boolean isStatic = Modifier.isStatic(contract.getModifiers());
            Object receiver = isStatic ? null : exercised(methods);
            if (!isStatic && receiver == null) continue;
            if (!isStatic && round % 2 == 1) scramble(receiver);
            Object[] arguments = values(Arrays.copyOfRange(types, 1, types.length), 0);
            List<Object> roots = new ArrayList<>(Arrays.asList(arguments));
            roots.add(0, receiver);
            Heap heap = new Heap(owner, roots.toArray());
            if (heap.isTooLarge()) continue;
            Trial trial = new Trial(this, subject, heap, arguments);
            roots.set(0, trial);
            try {
                contract.invoke(receiver, roots.toArray());
            } catch (InvocationTargetException failure) {
                if (failure.getCause() instanceof VirtualMachineError) continue;
                trial.fail("a value", "it cannot be evaluated: " + failure.getCause());
            }
            tried++;
            if (!trial.claims.isEmpty()) covered++;
        }
        report("covered", contract.getName(), covered + " " + tried);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        for (String name : Arrays.copyOfRange(args, 1, args.length)) {
            Class<?> owner = Class.forName(name.replace("!", ""));
            List<Method> all = sorted(owner.getDeclaredMethods());
            all.forEach(method -> method.setAccessible(true));
            List<Method> open = all.stream().filter(method -> !method.getName().contains("$")
                    && (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0).toList();
            Probe probe = new Probe(owner, name.endsWith("!"));
            for (Method method : all) {
                if (method.getName().startsWith("$try")) probe.tryContract(method, open, Integer.parseInt(args[0]));
            }
        }
    }
}
