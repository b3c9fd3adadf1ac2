package cupper.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.StringJoiner;

/**
 * A call of one of the user's constructors or methods. A nested test has an instance of each class around it, and the
 * level says which is made or called. As text a step is "level/class/name/parameter's class/...".
 */
final class Step {
    private static final String CONSTRUCTOR = "<init>";
    private static final Class<?>[] PRIMITIVES = {
        boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class
    };

    final int level;
    final Executable callee;

    Step(int level, Executable callee) {
        this.level = level;
        this.callee = callee;
    }

    static String toText(List<Step> steps) {
        StringJoiner text = new StringJoiner(";");
        for (Step step : steps) {
            String name = step.callee instanceof Method ? step.callee.getName() : CONSTRUCTOR;
            StringJoiner parts = new StringJoiner("/");
            parts.add(Integer.toString(step.level)).add(step.callee.getDeclaringClass().getName()).add(name);
            for (Class<?> type : step.callee.getParameterTypes()) parts.add(type.getTypeName());
            text.add(parts.toString());
        }
        return text.toString();
    }

    static Step[] fromText(String text) throws ReflectiveOperationException {
        String[] texts = text.isEmpty() ? new String[0] : text.split(";");
        Step[] steps = new Step[texts.length];
        for (int i = 0; i < steps.length; i++) {
            String[] parts = texts[i].split("/");
            Class<?> owner = named(parts[1]);
            Class<?>[] types = new Class<?>[parts.length - 3];
            for (int j = 0; j < types.length; j++) types[j] = named(parts[j + 3]);
            Executable callee = parts[2].equals(CONSTRUCTOR)
                    ? owner.getDeclaredConstructor(types) : owner.getDeclaredMethod(parts[2], types);
            callee.setAccessible(true);
            steps[i] = new Step(Integer.parseInt(parts[0]), callee);
        }
        return steps;
    }

    static Class<?> named(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return java.lang.reflect.Array.newInstance(named(name.substring(0, name.length() - 2)), 0).getClass();
        }
        for (Class<?> type : PRIMITIVES) {
            if (type.getName().equals(name)) return type;
        }
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }

    boolean takesBytes() {
        Class<?>[] types = callee.getParameterTypes();
        return types.length == 1 && (types[0] == byte[].class || types[0] == FuzzedDataProvider.class);
    }

    /** The values are passed only to a method that has parameters. */
    void run(Object[] instances, Object... values) throws Throwable {
        boolean hasParameters = callee.getParameterCount() > 0;
        try {
            if (callee instanceof Method) {
                ((Method) callee).invoke(instances[level], hasParameters ? values : null);
            } else {
                Object[] outer = hasParameters ? new Object[] {instances[level - 1]} : null;
                instances[level] = ((Constructor<?>) callee).newInstance(outer);
            }
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
