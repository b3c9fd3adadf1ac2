package cupper.method;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides the shape of each type, to a depth that counts the program's objects inside one another. */
final class Planner {
    static final int DEEPEST = 8;

    /** What stands for Object, Number, CharSequence and the like. */
    private static final Class<?>[] SCALARS = {String.class, Integer.class, Long.class, Double.class};

    /** No object of a kind can be built. The message says why. */
    static final class Unbuildable extends Exception {
        private static final long serialVersionUID = 1;

        /** Whether more depth might help. */
        final boolean isTooDeep;

        Unbuildable(String reason, boolean isTooDeep) {
            super(reason, null, false, false);
            this.isTooDeep = isTooDeep;
        }
    }

    private final Makers makers;

    /** One that never uses null, which tells where that is needed; or null if this is that one. */
    private final Planner strict;

    /** A Shape or an Unbuildable, by depth and kind. */
    private final Map<String, Object> planned = new HashMap<>();

    Planner(Makers makers) {
        this(makers, new Planner(makers, null));
    }

    private Planner(Makers makers, Planner strict) {
        this.makers = makers;
        this.strict = strict;
    }

    Shape shapeOf(Kind kind, int depth) throws Unbuildable, ReflectiveOperationException {
        String key = depth + kind.key();
        if (!planned.containsKey(key)) {
            try {
                planned.put(key, plan(kind, depth));
            } catch (Unbuildable reason) {
                planned.put(key, reason);
            } catch (LinkageError | TypeNotPresentException missing) {
                planned.put(key, new Unbuildable(kind + " needs a class that cannot be loaded (" + missing + ")", false));
            }
        }
        if (planned.get(key) instanceof Unbuildable) throw (Unbuildable) planned.get(key);
        return (Shape) planned.get(key);
    }

    private Shape plan(Kind kind, int depth) throws Unbuildable, ReflectiveOperationException {
        Class<?> type = kind.raw;
        if (Scalar.descriptorOf(type) != 0) return new Scalar(kind, type);
        if (type.isArray()) return new ArrayShape(kind, members(kind, 1, depth));
        if (type == Class.class) return new Shape.ClassLiteral(kind);
        if (Container.classFor(type) != null) {
            return new Container(kind, members(kind, Map.class.isAssignableFrom(type) ? 2 : 1, depth));
        }
        List<Shape> ways = new ArrayList<>();
        for (Class<?> scalar : SCALARS) {
            // Long and Double would add little to an Object, and a Comparable must be comparable with its like.
            boolean isWanted = type == Number.class || ways.size() < (type == Comparable.class ? 1 : 2);
            if (isWanted && kind.accepts(scalar, new HashMap<>())) ways.add(new Scalar(kind, scalar));
        }
        return choice(kind, makers.of(type), ways, depth, false);
    }

    /** None if they would be too deep, so that the container is empty. */
    private Shape[] members(Kind container, int count, int depth) throws Unbuildable, ReflectiveOperationException {
        Shape[] members = new Shape[count];
        try {
            for (int i = 0; i < count; i++) members[i] = shapeOf(container.argument(i), depth);
            return members;
        } catch (Unbuildable reason) {
            if (reason.isTooDeep) return new Shape[0];
            throw reason;
        }
    }

    /** An object on which a call runs that very method. It is tried both as its constructor leaves it and set up. */
    Shape receiverOf(Kind kind, Method target, int depth) throws Unbuildable, ReflectiveOperationException {
        List<Member> usable = new ArrayList<>(makers.of(kind.raw));
        usable.removeIf(maker -> overrides(Kind.erase(resultOf(maker)), target));
        for (Constructor<?> constructor : kind.raw.getDeclaredConstructors()) {
            boolean canRun = constructor.getParameterCount() == 0 && !Modifier.isAbstract(kind.raw.getModifiers());
            if (!canRun || Modifier.isPrivate(constructor.getModifiers()) && !usable.isEmpty()) continue;
            // An input that chooses nothing means this one.
            usable.remove(constructor);
            usable.addAll(0, Makers.opened(Collections.singletonList(constructor)));
        }
        return choice(kind, usable, new ArrayList<>(), depth, true);
    }

    private static boolean overrides(Class<?> type, Method target) {
        if (type == null || type == target.getDeclaringClass()) return false;
        return overrides(type.getSuperclass(), target) || Arrays.stream(type.getDeclaredMethods()).anyMatch(each ->
                each.getName().equals(target.getName()) && Arrays.equals(each.getParameterTypes(), target.getParameterTypes()));
    }

    private static Type resultOf(Member maker) {
        if (maker instanceof Field) return ((Field) maker).getGenericType();
        return maker instanceof Method ? ((Method) maker).getGenericReturnType() : maker.getDeclaringClass();
    }

    private Shape choice(Kind kind, List<Member> candidates, List<Shape> ways, int depth, boolean isReceiver)
            throws Unbuildable, ReflectiveOperationException {
        Unbuildable failure = null;
        for (Member maker : candidates) {
            Map<Type, Kind> bound = new HashMap<>();
            try {
                if (kind.accepts(resultOf(maker), bound)) addWays(kind, maker, bound, depth, isReceiver, ways);
            } catch (Unbuildable reason) {
                if (failure == null || reason.isTooDeep && !failure.isTooDeep) failure = reason;
            }
        }
        if (!ways.isEmpty()) return new Shape.Choice(kind, ways.toArray(new Shape[0]));
        if (failure != null && failure.isTooDeep) throw new Unbuildable("each way to make " + kind + " needs objects nested too deeply", true);
        if (failure != null) throw new Unbuildable(kind + " is made from others, and " + failure.getMessage(), false);
        if (JdkMakers.isJdk(kind.raw)) throw new Unbuildable(kind + " is not among the JDK's types that are built", false);
        throw new Unbuildable(kind + " has no constructor, static factory, constant or subtype that a caller could use", false);
    }

    private void addWays(Kind kind, Member maker, Map<Type, Kind> bound, int depth, boolean isReceiver, List<Shape> ways)
            throws Unbuildable, ReflectiveOperationException {
        Class<?> made = maker.getDeclaringClass();
        boolean isOwn = !JdkMakers.isJdk(made) && maker instanceof Executable;
        if (isOwn && depth == 0) throw new Unbuildable(kind + " is too deep", true);
        int below = isOwn ? depth - 1 : depth;
        List<Shape> parts = new ArrayList<>();
        for (Type type : parametersOf(maker)) {
            // The digits of a number with a huge scale would fill any heap.
            Kind wanted = made == BigDecimal.class && type == int.class ? new Kind(byte.class) : Kind.of(type, bound);
            boolean mayBeNull = strict != null && maker instanceof Constructor && holds(wanted.raw, made, new HashSet<>())
                    && isEndless(wanted);
            parts.add(mayBeNull ? orNull(wanted, made, below) : shapeOf(wanted, below));
        }
        Shape bare = new Made(kind, maker, Collections.emptyList(), parts.toArray(new Shape[0]));
        List<Member> properties = new ArrayList<>();
        if (isOwn && maker instanceof Constructor) addProperties(made, bound, below, isReceiver, properties, parts);
        if (isReceiver || properties.isEmpty()) ways.add(bare);
        if (!properties.isEmpty()) ways.add(new Made(kind, maker, properties, parts.toArray(new Shape[0])));
    }

    /** A property whose type cannot be built stays as the constructor leaves it. */
    private void addProperties(Class<?> made, Map<Type, Kind> bound, int depth, boolean isReceiver, List<Member> properties,
            List<Shape> parts) throws Unbuildable, ReflectiveOperationException {
        Kind.bindInherited(made, bound);
        for (Member property : makers.propertiesOf(made, isReceiver)) {
            Kind wanted = Kind.of(property instanceof Field ? resultOf(property) : parametersOf(property)[0], bound);
            try {
                parts.add(holds(wanted.raw, made, new HashSet<>()) ? orNull(wanted, made, depth) : shapeOf(wanted, depth));
                properties.add(property);
            } catch (Unbuildable reason) {
                if (reason.isTooDeep) throw reason;
            }
        }
    }

    /** The signature of an inner class's constructor leaves out the outer object. */
    private static Type[] parametersOf(Member maker) {
        if (maker instanceof Field) return new Type[0];
        Type[] generic = ((Executable) maker).getGenericParameterTypes();
        Class<?>[] raw = ((Executable) maker).getParameterTypes();
        Type[] all = Arrays.copyOf(raw, raw.length, Type[].class);
        if (generic.length >= raw.length - 1) System.arraycopy(generic, 0, all, raw.length - generic.length, generic.length);
        return all;
    }

    private Shape orNull(Kind kind, Class<?> holder, int depth) throws ReflectiveOperationException {
        Shape none = new Shape.Null(kind, Dialect.REPORT.name(holder));
        try {
            return new Shape.Choice(kind, none, shapeOf(kind, depth));
        } catch (Unbuildable reason) {
            return none;
        }
    }

    private boolean isEndless(Kind kind) throws ReflectiveOperationException {
        try {
            strict.shapeOf(kind, DEEPEST);
            return false;
        } catch (Unbuildable reason) {
            return reason.isTooDeep;
        }
    }

    /** Whether an object of the type is one of {@code held}, or has fields that lead to one. */
    private static boolean holds(Class<?> type, Class<?> held, Set<String> seen) {
        if (type == null || type.isArray() || JdkMakers.isJdk(type) || !seen.add(type.getName())) return false;
        return type.isAssignableFrom(held) || Arrays.stream(type.getDeclaredFields()).anyMatch(
                field -> !Modifier.isStatic(field.getModifiers()) && holds(field.getType(), held, seen));
    }
}
