package cupper.method;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A type with no variables or wildcards left in it, such as {@code List<Integer>}. */
final class Kind {
    /** What a type variable stands for: the first of these that its bounds allow. */
    private static final Class<?>[] STAND_INS = {Integer.class, String.class};

    private static final Type[] NO_TYPES = {};

    final Class<?> raw;

    /** One for each of the class's variables, or none if it is used raw. An array has its component here. */
    private final Kind[] arguments;

    Kind(Class<?> raw, Kind... arguments) {
        this.raw = raw;
        this.arguments = raw.isArray() && arguments.length == 0 ? new Kind[] {new Kind(raw.getComponentType())} : arguments;
    }

    static Kind arrayOf(Kind component) {
        return new Kind(Array.newInstance(component.raw, 0).getClass(), component);
    }

    /** The class as its own code sees it, with each variable given a type in {@code bound}. */
    static Kind declaredBy(Class<?> type, Map<Type, Kind> bound) {
        return new Kind(type, Arrays.stream(type.getTypeParameters()).map(each -> of(each, bound)).toArray(Kind[]::new));
    }

    /** Variables that {@code bound} lacks are added to it. */
    static Kind of(Type type, Map<Type, Kind> bound) {
        if (type instanceof Class) return new Kind((Class<?>) type);
        if (type instanceof GenericArrayType) return arrayOf(of(((GenericArrayType) type).getGenericComponentType(), bound));
        if (type instanceof TypeVariable) return ofVariable((TypeVariable<?>) type, bound);
        if (type instanceof WildcardType) return of(limitOf((WildcardType) type), bound);
        Class<?> raw = erase(type);
        Type[] given = ((ParameterizedType) type).getActualTypeArguments();
        Kind[] arguments = new Kind[given.length];
        for (int i = 0; i < given.length; i++) {
            arguments[i] = isAnything(given[i]) ? of(raw.getTypeParameters()[i], new HashMap<>(bound)) : of(given[i], bound);
        }
        return new Kind(raw, arguments);
    }

    private static Kind ofVariable(TypeVariable<?> variable, Map<Type, Kind> bound) {
        if (bound.containsKey(variable)) return bound.get(variable);
        Type first = variable.getBounds()[0];
        for (Class<?> standIn : STAND_INS) {
            if (first instanceof TypeVariable || !fits(standIn, variable)) continue;
            bound.put(variable, new Kind(standIn));
            return bound.get(variable);
        }
        // A bound may name its own variable, as in T extends Node<T>.
        bound.put(variable, new Kind(erase(variable)));
        bound.put(variable, of(first, bound));
        return bound.get(variable);
    }

    private static boolean fits(Class<?> type, TypeVariable<?> variable) {
        return Arrays.stream(variable.getBounds()).allMatch(bound -> erase(bound).isAssignableFrom(type));
    }

    private static Type limitOf(WildcardType wildcard) {
        return (wildcard.getLowerBounds().length > 0 ? wildcard.getLowerBounds() : wildcard.getUpperBounds())[0];
    }

    private static boolean isAnything(Type type) {
        return type instanceof WildcardType && limitOf((WildcardType) type) == Object.class;
    }

    static Class<?> erase(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return (Class<?>) ((ParameterizedType) type).getRawType();
        if (type instanceof TypeVariable) return erase(((TypeVariable<?>) type).getBounds()[0]);
        return Array.newInstance(erase(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }

    /** Object, if the class is used raw. */
    Kind argument(int index) {
        return index < arguments.length ? arguments[index] : new Kind(Object.class);
    }

    /** Binds the variables in {@code given} so that a value of that type is one of this kind. False if none can be. */
    boolean accepts(Type given, Map<Type, Kind> bound) {
        if (!raw.isAssignableFrom(erase(given))) return false;
        Type[] seen = argumentsAs(raw, given);
        for (int i = 0; i < seen.length && i < arguments.length; i++) {
            if (!arguments[i].matches(seen[i], bound)) return false;
        }
        return true;
    }

    private boolean matches(Type pattern, Map<Type, Kind> bound) {
        if (pattern instanceof WildcardType) return false;
        if (pattern instanceof TypeVariable) {
            Kind earlier = bound.putIfAbsent(pattern, this);
            return earlier == null ? fits(raw, (TypeVariable<?>) pattern) : earlier.raw == raw;
        }
        if (pattern instanceof GenericArrayType) {
            return raw.isArray() && arguments[0].matches(((GenericArrayType) pattern).getGenericComponentType(), bound);
        }
        return erase(pattern) == raw && accepts(pattern, bound);
    }

    /** The arguments that a subtype gives to {@code ancestor}, in its own terms; none if it uses that raw. */
    private static Type[] argumentsAs(Class<?> ancestor, Type type) {
        Class<?> own = erase(type);
        List<Type> variables = Arrays.<Type>asList(own.getTypeParameters());
        Type[] given = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : NO_TYPES;
        if (own == ancestor) return type instanceof ParameterizedType ? given : own.getTypeParameters();
        for (Type parent : parentsOf(own)) {
            if (!ancestor.isAssignableFrom(erase(parent))) continue;
            Type[] seen = argumentsAs(ancestor, parent).clone();
            for (int i = 0; i < seen.length && given.length > 0; i++) {
                if (variables.contains(seen[i])) seen[i] = given[variables.indexOf(seen[i])];
            }
            return seen;
        }
        return NO_TYPES;
    }

    private static List<Type> parentsOf(Class<?> type) {
        List<Type> parents = new ArrayList<>(Arrays.asList(type.getGenericInterfaces()));
        if (type.getGenericSuperclass() != null) parents.add(type.getGenericSuperclass());
        return parents;
    }

    /** Binds the variables of the class's superclasses, for the members that it inherits. */
    static void bindInherited(Class<?> type, Map<Type, Kind> bound) {
        for (; type.getSuperclass() != null; type = type.getSuperclass()) {
            Kind parent = of(type.getGenericSuperclass(), bound);
            for (int i = 0; i < parent.arguments.length; i++) {
                bound.put(parent.raw.getTypeParameters()[i], parent.arguments[i]);
            }
        }
    }

    /** Tells kinds apart, which their short names may not. */
    String key() {
        StringJoiner key = new StringJoiner(",", raw.getName() + "<", ">");
        for (Kind argument : arguments) key.add(argument.key());
        return key.toString();
    }

    @Override
    public String toString() {
        if (raw.isArray()) return arguments[0] + "[]";
        StringJoiner list = new StringJoiner(", ", "<", ">").setEmptyValue("");
        for (Kind argument : arguments) list.add(argument.toString());
        return Dialect.REPORT.name(raw) + list;
    }
}
