package cupper.trials;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a program's classes and members by name, private ones too, and runs none of its code in doing so. */
final class Members {
    static final String CONSTRUCTOR = "<init>";

    final ClassLoader loader;
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Map<Class<?>, Map<String, List<Method>>> declared = new HashMap<>();
    private final Map<String, List<Executable>> overloads = new HashMap<>();
    private final Map<Class<?>, Field[]> states = new HashMap<>();

    Members(ClassLoader loader) {
        this.loader = loader;
    }

    /** For "int" or "a.B$C[]"; null if there is none. */
    Class<?> load(String name) {
        if (!classes.containsKey(name)) classes.put(name, find(name));
        return classes.get(name);
    }

    private Class<?> find(String name) {
        if (name.endsWith("[]")) {
            Class<?> element = load(name.substring(0, name.length() - 2));
            return element == null ? null : Types.arrayOf(element);
        }
        try {
            return Types.primitive(name) != null ? Types.primitive(name) : Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError missing) {
            return null;
        }
    }

    /** The class that a name stands for in the source of another; null if there is none. */
    Class<?> named(String name, Class<?> context) {
        if (name.endsWith("[]")) {
            Class<?> element = named(name.substring(0, name.length() - 2), context);
            return element == null ? null : Types.arrayOf(element);
        }
        int dot = name.lastIndexOf('.');
        if (dot >= 0) {
            Class<?> outer = named(name.substring(0, dot), context);
            Class<?> nested = outer == null ? null : load(outer.getName() + "$" + name.substring(dot + 1));
            return nested != null ? nested : load(name);
        }
        if (Types.primitive(name) != null) return load(name);
        String own = context.getName();
        int start = own.lastIndexOf('.') + 1;
        for (int end = own.length(); end > start; end = own.lastIndexOf('$', end - 1)) {
            Class<?> nested = load(own.substring(0, end) + "$" + name);
            if (nested != null) return nested;
        }
        Class<?> neighbour = load(own.substring(0, start) + name);
        if (neighbour != null) return neighbour;
        return load("java.lang." + name) != null ? load("java.lang." + name) : load(name);
    }

    /** Declared or inherited; null if there is none. */
    Field field(Class<?> type, String name) {
        if (type == null) return null;
        for (Field field : Types.isJdk(type) ? type.getFields() : type.getDeclaredFields()) {
            if (field.getName().equals(name)) return opened(field);
        }
        for (Class<?> each : type.getInterfaces()) {
            Field constant = field(each, name);
            if (constant != null) return constant;
        }
        return field(type.getSuperclass(), name);
    }

    /** The fields of an object, but for those that the JDK declares. */
    Field[] state(Class<?> type) {
        Field[] known = states.get(type);
        if (known != null) return known;
        List<Field> fields = new ArrayList<>();
        for (Class<?> each = type; each != null && !Types.isJdk(each); each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (!isStatic(field)) fields.add(opened(field));
            }
        }
        states.put(type, fields.toArray(new Field[0]));
        return states.get(type);
    }

    /** One for each list of parameters, each of which reflection may call. */
    List<Executable> overloads(Class<?> type, String name) {
        String key = type.getName() + "#" + name;
        List<Executable> found = overloads.get(key);
        if (found != null) return found;
        found = new ArrayList<>();
        if (name.equals(CONSTRUCTOR)) {
            for (Constructor<?> each : type.getDeclaredConstructors()) offer(each, found);
        } else {
            collect(type, name, found);
            collect(Object.class, name, found);
        }
        overloads.put(key, found);
        return found;
    }

    private void collect(Class<?> type, String name, List<Executable> found) {
        if (type == null) return;
        List<Method> own = declaredBy(type).get(name);
        for (int i = 0; own != null && i < own.size(); i++) offer(own.get(i), found);
        collect(type.getSuperclass(), name, found);
        for (Class<?> each : type.getInterfaces()) collect(each, name, found);
    }

    private Map<String, List<Method>> declaredBy(Class<?> type) {
        Map<String, List<Method>> known = declared.get(type);
        if (known != null) return known;
        known = new HashMap<>();
        for (Method method : type.getDeclaredMethods()) {
            List<Method> namesakes = known.computeIfAbsent(method.getName(), name -> new ArrayList<>());
            namesakes.add(method.isBridge() ? namesakes.size() : 0, method);
        }
        declared.put(type, known);
        return known;
    }

    private static void offer(Executable code, List<Executable> found) {
        Class<?> owner = code.getDeclaringClass();
        boolean isOpen =
                Modifier.isPublic(code.getModifiers() & owner.getModifiers()) && owner.getName().startsWith("java");
        if (Types.isJdk(owner) && !isOpen) return;
        for (Executable earlier : found) {
            if (Arrays.equals(earlier.getParameterTypes(), code.getParameterTypes())) return;
        }
        found.add(opened(code));
    }

    /** What the contract is about; null if it is gone. */
    Executable subject(Contract contract, String name) {
        Class<?> owner = load(contract.owner);
        if (owner == null) return null;
        for (Executable each : overloads(owner, name)) {
            if (parameterList(each).equals(String.join(",", contract.parameterTypes))) return each;
        }
        return null;
    }

    /** Whether a call of the method on an object of this class runs other code. */
    boolean overrides(Class<?> type, Executable method) {
        if (type == method.getDeclaringClass() || Modifier.isPrivate(method.getModifiers())) return false;
        for (Executable each : overloads(type, method.getName())) {
            if (Arrays.equals(each.getParameterTypes(), method.getParameterTypes())) return !each.equals(method);
        }
        return true;
    }

    static <T extends AccessibleObject & Member> T opened(T member) {
        try {
            if (!Types.isJdk(member.getDeclaringClass())) member.setAccessible(true);
            return member;
        } catch (RuntimeException closed) {
            throw new Undecided(member.getDeclaringClass().getName() + " is not open to reflection");
        }
    }

    static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    static boolean hasReceiver(Member member) {
        return !isStatic(member) && !(member instanceof Constructor);
    }

    static Class<?> resultOf(Member member) {
        if (member instanceof Field) return ((Field) member).getType();
        return member instanceof Method ? ((Method) member).getReturnType() : member.getDeclaringClass();
    }

    private static String parameterList(Executable code) {
        StringBuilder list = new StringBuilder();
        for (Class<?> type : code.getParameterTypes())
            list.append(list.length() > 0 ? "," : "").append(type.getTypeName());
        return list.toString();
    }

    /** "a.B#name(int,a.C[])" */
    static String key(Executable code) {
        return code.getDeclaringClass().getName() + "#" + (code instanceof Method ? code.getName() : CONSTRUCTOR) + "("
                + parameterList(code) + ")";
    }

    static Object read(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException | IllegalArgumentException | LinkageError unreadable) {
            throw new Undecided(field.getName() + " cannot be read: " + unreadable);
        }
    }

    static Object invoke(Executable code, Object receiver, Object[] arguments) throws InvocationTargetException {
        try {
            return code instanceof Method ? ((Method) code).invoke(receiver, arguments)
                                          : ((Constructor<?>) code).newInstance(arguments);
        } catch (IllegalAccessException | InstantiationException | IllegalArgumentException | LinkageError uncallable) {
            throw new Undecided(code.getName() + " cannot be called: " + uncallable);
        }
    }
}
