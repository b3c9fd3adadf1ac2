package cupper.method;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Java source for one reader: a person, or the compiler of a test in some package. What a test may not name, it reaches
 * through the reflecting helpers of explore/junit/helpers.c.
 */
final class Dialect {
    static final Dialect REPORT = new Dialect(null);

    /** Keywords, which other languages allow as names, and the names that the tests import or declare. */
    private static final List<String> RESERVED = Arrays.asList(("abstract assert boolean break byte case catch char class"
            + " const continue default do double else enum extends false final finally float for goto if implements"
            + " import instanceof int interface long native new null package private protected public return short"
            + " static strictfp super switch synchronized this throw throws transient true try void volatile while _")
            .split(" "));
    private static final List<String> TAKEN = Arrays.asList(("AtomicReference ByteArrayInputStream Constructor Executable"
            + " ExtendWith Files IOException InputStream InvocationTargetException Method Modifier Path StandardCharsets"
            + " TempDir Test Timeout folder input receiver result").split(" "));

    /** The test's package, or null for a report. */
    private final String home;

    Dialect(String home) {
        this.home = home;
    }

    boolean isReport() {
        return home == null;
    }

    static String packageOf(Class<?> type) {
        return type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.')));
    }

    static Class<?> outermost(Class<?> type) {
        return type.getEnclosingClass() == null ? type : outermost(type.getEnclosingClass());
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    private static boolean isIdentifier(String name) {
        boolean is = !name.isEmpty() && Character.isJavaIdentifierStart(name.charAt(0)) && !RESERVED.contains(name);
        for (char each : name.toCharArray()) {
            is &= Character.isJavaIdentifierPart(each) && !Character.isIdentifierIgnorable(each);
        }
        return is;
    }

    private boolean canSee(int modifiers, Class<?> owner) {
        return Modifier.isPublic(modifiers) || !Modifier.isPrivate(modifiers) && packageOf(owner).equals(home);
    }

    boolean canName(Class<?> type) {
        if (isReport() || type.isPrimitive()) return true;
        if (type.isArray()) return canName(type.getComponentType());
        if (type.getCanonicalName() == null || !canSee(type.getModifiers(), type)) return false;
        if (type.isMemberClass()) return isIdentifier(type.getSimpleName()) && canName(type.getEnclosingClass());
        String[] words = type.getName().split("\\.");
        return Arrays.stream(words).allMatch(Dialect::isIdentifier) && !TAKEN.contains(words[0])
                && (words.length > 1 || home.isEmpty());
    }

    /** Object, for a type that cannot be named. */
    String name(Class<?> type) {
        if (!canName(type)) return "Object";
        if (type.isArray()) return name(type.getComponentType()) + "[]";
        String whole = type.getCanonicalName() == null ? type.getName() : type.getCanonicalName();
        String place = packageOf(type);
        boolean isShort = isReport() || place.equals("java.lang")
                || place.equals(home) && !TAKEN.contains(outermost(type).getSimpleName());
        return escape(isShort && !place.isEmpty() ? whole.substring(place.length() + 1) : whole);
    }

    /** Control characters would be taken for the marks of a form. */
    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (char each : text.toCharArray()) {
            if (each == '"' || each == '\\') escaped.append('\\');
            if (each < ' ') escaped.append('\\').append(Integer.toOctalString(01000 + each).substring(1));
            else escaped.append(each);
        }
        return escaped.toString();
    }

    static String quote(String text) {
        return '"' + escape(text) + '"';
    }

    /** Gives an expression of type Object the type, if that can be named. */
    String cast(Class<?> type, String expression) {
        return canName(type) && type != Object.class && type != void.class ? "(" + name(type) + ") " + expression : expression;
    }

    private boolean canUse(Member member) {
        return isReport() || canName(member.getDeclaringClass()) && canSee(member.getModifiers(), member.getDeclaringClass())
                && !member.isSynthetic() && (member instanceof Constructor || isIdentifier(member.getName()));
    }

    /** Arguments are cast to their erased types, which does not satisfy a variable with several bounds. */
    private boolean canCall(Executable callee) {
        return isReport() || canUse(callee) && Arrays.stream(callee.getParameterTypes()).allMatch(this::canName)
                && Arrays.stream(callee.getTypeParameters()).allMatch(variable -> variable.getBounds().length == 1)
                && !(callee instanceof Constructor && isInner(callee.getDeclaringClass()));
    }

    private static boolean isOverloaded(Executable callee) {
        Class<?> owner = callee.getDeclaringClass();
        List<Executable> others = new ArrayList<>();
        others.addAll(Arrays.asList(callee instanceof Constructor ? owner.getDeclaredConstructors() : owner.getMethods()));
        others.addAll(Arrays.asList(owner.getDeclaredMethods()));
        return others.stream().anyMatch(other -> other.getName().equals(callee.getName()) && !other.equals(callee)
                && other.getParameterCount() == callee.getParameterCount());
    }

    private String arguments(Executable callee, List<String> values, int first) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        Class<?>[] types = callee.getParameterTypes();
        Type[] generic = callee.getGenericParameterTypes();
        for (int i = first; i < types.length; i++) {
            boolean isExact = types[i].isPrimitive() || types[i] == String.class;
            boolean needsCast = !isReport() && !isExact
                    && (generic.length != types.length || generic[i] != types[i] || isOverloaded(callee));
            list.add((needsCast ? "(" + name(types[i]) + ") " : "") + values.get(i));
        }
        return list.toString();
    }

    /** The receiver is null for a constructor or a static method. The result can be assigned to a {@code wanted}. */
    String call(Executable callee, String receiver, List<String> values, Class<?> wanted) {
        Class<?> owner = callee.getDeclaringClass();
        if (!canCall(callee)) return cast(wanted, reflect(callee, receiver, values));
        if (!(callee instanceof Constructor)) {
            return (receiver == null ? name(owner) : receiver) + "." + escape(callee.getName()) + arguments(callee, values, 0);
        }
        return isInner(owner) ? values.get(0) + ".new " + escape(owner.getSimpleName()) + arguments(callee, values, 1)
                : "new " + name(owner) + arguments(callee, values, 0);
    }

    private String reflect(Executable callee, String receiver, List<String> values) {
        StringJoiner types = new StringJoiner(",", callee instanceof Constructor ? "new(" : callee.getName() + "(", ")");
        for (Class<?> type : callee.getParameterTypes()) types.add(type.getTypeName());
        return "invoke(" + quote(callee.getDeclaringClass().getName()) + ", " + quote(types.toString()) + ", " + receiver
                + ", new Object[] {" + String.join(", ", values) + "})";
    }

    private static String reflect(Field field) {
        return "field(" + quote(field.getDeclaringClass().getName()) + ", " + quote(field.getName()) + ")";
    }

    String read(Field constant, Class<?> wanted) {
        return canUse(constant) ? name(constant.getDeclaringClass()) + "." + escape(constant.getName())
                : cast(wanted, reflect(constant) + ".get(null)");
    }

    /** A statement that sets a field, or calls a setter, of the object in a variable of type Object. */
    String set(Member property, String variable, String value) {
        String receiver = "(" + cast(property.getDeclaringClass(), variable) + ")";
        if (property instanceof Executable) {
            return isReport() ? escape(property.getName()) + "(" + value + ")"
                    : call((Executable) property, receiver, Arrays.asList(value), void.class);
        }
        if (isReport()) return escape(property.getName()) + " = " + value;
        return canUse(property) && canName(((Field) property).getType())
                ? receiver + "." + escape(property.getName()) + " = " + value
                : reflect((Field) property) + ".set(" + variable + ", " + value + ")";
    }
}
