package cupper.method;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds what a caller of the method could use to get an object of the program's, and to set it up. */
final class Makers {
    /** Planning stops until the search has listed the subtypes of the class that the message names. */
    static final class SubtypesWanted extends RuntimeException {
        private static final long serialVersionUID = 1;

        SubtypesWanted(Class<?> type) {
            super(type.getName());
        }
    }

    private final Method target;
    private final Map<String, String[]> subtypes = new HashMap<>();
    private final Map<String, List<Member>> known = new HashMap<>();

    Makers(Method target) {
        this.target = target;
    }

    void learnSubtypes(String type, String[] names) {
        subtypes.put(type, names);
    }

    static int arity(Member maker) {
        return maker instanceof Executable ? ((Executable) maker).getParameterCount() : 0;
    }

    private static boolean isPublic(Class<?> type) {
        return type == null || Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass());
    }

    private static boolean isPublic(Member member) {
        return Modifier.isPublic(member.getModifiers()) && isPublic(member.getDeclaringClass());
    }

    /** Whether code beside the method could use it. The members of a private class are for its whole nest. */
    private boolean isNear(Member member) {
        Class<?> owner = member.getDeclaringClass(), caller = target.getDeclaringClass();
        if (Modifier.isPrivate(owner.getModifiers())) return Dialect.outermost(owner) == Dialect.outermost(caller);
        return !Modifier.isPrivate(member.getModifiers()) && Dialect.packageOf(owner).equals(Dialect.packageOf(caller));
    }

    /**
     * The simplest come first, in an order that stored inputs rely on. A public method's callers have only what is public,
     * unless that leaves them nothing.
     */
    List<Member> of(Class<?> type) throws ReflectiveOperationException {
        List<Member> makers = known.get(type.getName());
        if (makers != null) return makers;
        makers = JdkMakers.isJdk(type) && !type.isEnum() ? JdkMakers.of(type) : declared(type);
        known.put(type.getName(), makers);
        return makers;
    }

    private List<Member> declared(Class<?> type) throws ReflectiveOperationException {
        List<Member> all = new ArrayList<>();
        if (type.isEnum()) {
            Arrays.stream(type.getDeclaredFields()).filter(Field::isEnumConstant).forEach(all::add);
            return opened(all);
        }
        addOwn(type, all);
        if (Modifier.isAbstract(type.getModifiers()) || isSealed(type)) addSubtypes(type, all);
        boolean isOutside = isPublic(target) && all.stream().anyMatch(Makers::isPublic);
        all.removeIf(maker -> maker.isSynthetic() || maker.equals(target) || !isPublic(maker) && (isOutside || !isNear(maker)));
        // A constant adds nothing to the objects that its class can make from arguments.
        List<Member> whole = new ArrayList<>(all);
        all.removeIf(maker -> maker instanceof Field && !((Field) maker).isEnumConstant() && whole.stream().anyMatch(
                other -> other instanceof Constructor && other.getDeclaringClass() == maker.getDeclaringClass()));
        all.sort(Comparator.comparingInt(Makers::arity).thenComparing(maker -> !(maker instanceof Constructor))
                .thenComparing(Object::toString));
        return opened(all);
    }

    static <T extends Member> List<T> opened(List<T> members) {
        for (Member member : members) {
            if (!JdkMakers.isJdk(member.getDeclaringClass())) ((AccessibleObject) member).setAccessible(true);
        }
        return members;
    }

    /** This class is compiled for a Java that has no sealed classes. */
    private static boolean isSealed(Class<?> type) throws ReflectiveOperationException {
        return (Boolean) Class.class.getMethod("isSealed").invoke(type);
    }

    private static void addOwn(Class<?> type, List<Member> makers) {
        if (!Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
            makers.addAll(Arrays.asList(type.getDeclaredConstructors()));
        }
        for (Method method : type.getDeclaredMethods()) {
            boolean isFactory = Modifier.isStatic(method.getModifiers()) && type.isAssignableFrom(method.getReturnType());
            if (isFactory && !type.isEnum()) makers.add(method);
        }
        for (Field field : type.getDeclaredFields()) {
            boolean isConstant = Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
            if (isConstant && type.isAssignableFrom(field.getType())) makers.add(field);
        }
    }

    private void addSubtypes(Class<?> type, List<Member> makers) {
        if (!subtypes.containsKey(type.getName())) throw new SubtypesWanted(type);
        for (String name : subtypes.get(type.getName())) {
            try {
                Class<?> subtype = JdkMakers.load(name);
                if (subtype.getCanonicalName() != null) addOwn(subtype, makers);
            } catch (ClassNotFoundException | LinkageError needsAnAbsentLibrary) {
                continue;
            }
        }
    }

    /** Its setters and open fields, by name. A class with bare fields and no constructor to fill them is a structure. */
    List<Member> propertiesOf(Class<?> type, boolean isReceiver) {
        boolean isStructure = !isReceiver && !(isPublic(type) && isPublic(target))
                && Arrays.stream(type.getDeclaredConstructors()).allMatch(each -> each.getParameterCount() == 0);
        Map<String, Member> found = new TreeMap<>();
        for (Class<?> owner = type; !JdkMakers.isJdk(owner); owner = owner.getSuperclass()) {
            List<Member> members = new ArrayList<>(Arrays.asList(owner.getDeclaredMethods()));
            members.sort(Comparator.comparing(Object::toString));
            members.addAll(Arrays.asList(owner.getDeclaredFields()));
            for (Member member : members) {
                boolean mayBeNear = member instanceof Field ? isStructure : !isPublic(target);
                boolean isOpen = Modifier.isPublic(member.getModifiers()) || mayBeNear && isNear(member);
                if (isOpen && isProperty(member)) found.putIfAbsent(member.getName(), member);
            }
        }
        return opened(new ArrayList<>(found.values()));
    }

    private boolean isProperty(Member member) {
        if (Modifier.isStatic(member.getModifiers()) || member.isSynthetic() || member.equals(target)) return false;
        if (member instanceof Field) return !Modifier.isFinal(member.getModifiers());
        String name = member.getName();
        return arity(member) == 1 && name.startsWith("set") && name.length() > 3 && Character.isUpperCase(name.charAt(3));
    }
}
