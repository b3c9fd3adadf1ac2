package cupper.jcstress;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The methods and classes that a test is made of. */
final class Plan {
    final boolean isTermination;
    final List<Method> actors;

    /** Each may be null. */
    final Method arbiter, signal;

    /** Null for a class that the test does without. A test that is its own state has none for itself. */
    final Constructor<?> makesTest, makesState, makesResult;

    private Class<?> state, result;

    Plan(Class<?> test) throws Malformed {
        Annotation mark = Annotations.find(test, "JCStressTest");
        if (mark == null) {
            throw new Malformed("jcstress's annotations are not on the class path");
        }
        isTermination = Annotations.value(mark, "value", Enum.class).name().equals("Termination");
        List<Method> methods = methodsOf(test);
        actors = withRole(methods, "Actor");
        arbiter = nearest(withRole(methods, "Arbiter"), "Arbiter");
        signal = nearest(withRole(methods, "Signal"), "Signal");
        if (Annotations.has(test, "State")) {
            state = sole(state, test, "State");
        }
        for (Method method : actors) {
            noteParameters(method);
        }
        noteParameters(isTermination ? signal : arbiter);
        checkShape();
        makesTest = state == test ? null : constructorOf(test);
        makesState = constructorOf(state);
        makesResult = constructorOf(result);
    }

    /** Those of the class come first, and none that is overridden. */
    private static List<Method> methodsOf(Class<?> test) {
        List<Method> candidates = new ArrayList<>();
        for (Class<?> type = test; type != null && type != Object.class; type = type.getSuperclass()) {
            candidates.addAll(Arrays.asList(type.getDeclaredMethods()));
        }
        for (Method method : test.getMethods()) {
            if (method.isDefault()) {
                candidates.add(method);
            }
        }
        List<Method> methods = new ArrayList<>();
        Set<String> signatures = new HashSet<>();
        for (Method method : candidates) {
            String signature = method.getName() + Arrays.toString(method.getParameterTypes());
            if (!method.isSynthetic() && signatures.add(signature)) {
                methods.add(method);
            }
        }
        return methods;
    }

    private static List<Method> withRole(List<Method> methods, String role) {
        List<Method> found = new ArrayList<>();
        for (Method method : methods) {
            if (Annotations.has(method, role)) {
                method.setAccessible(true);
                found.add(method);
            }
        }
        return found;
    }

    private static Method nearest(List<Method> methods, String role) throws Malformed {
        if (methods.size() > 1 && methods.get(0).getDeclaringClass() == methods.get(1).getDeclaringClass()) {
            throw new Malformed("it has more than one @" + role + " method: " + methods.get(0).getName() + " and "
                    + methods.get(1).getName());
        }
        return methods.isEmpty() ? null : methods.get(0);
    }

    private void noteParameters(Method method) throws Malformed {
        for (Class<?> type : method == null ? new Class<?>[0] : method.getParameterTypes()) {
            if (Annotations.has(type, "State")) {
                state = sole(state, type, "State");
            } else if (!isTermination && Annotations.has(type, "Result")) {
                result = sole(result, type, "Result");
            } else if (!isTermination || type != Thread.class) {
                throw new Malformed("the parameter of type " + type.getTypeName() + " of " + method.getName()
                        + " is neither a @State nor " + (isTermination ? "a Thread" : "a @Result"));
            }
        }
    }

    private static Class<?> sole(Class<?> known, Class<?> type, String role) throws Malformed {
        if (known != null && known != type) {
            throw new Malformed("it has more than one @" + role + " class: " + known.getName() + " and "
                    + type.getName());
        }
        return type;
    }

    private void checkShape() throws Malformed {
        require(!actors.isEmpty(), "it has no @Actor method");
        if (isTermination) {
            require(actors.size() == 1, "Mode.Termination allows only one @Actor method");
            require(signal != null, "Mode.Termination needs a @Signal method");
        } else {
            require(state != null, "neither it nor a parameter of its methods is a @State");
            require(result != null, "no @Actor or @Arbiter method takes a @Result");
        }
    }

    private static void require(boolean holds, String reason) throws Malformed {
        if (!holds) {
            throw new Malformed(reason);
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) throws Malformed {
        if (type == null) {
            return null;
        }
        require(!Modifier.isAbstract(type.getModifiers()), type.getName() + " is abstract");
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException absent) {
            boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
            String fault = isInner ? " is not static" : " has no constructor without parameters";
            throw new Malformed(type.getName() + fault);
        }
    }
}
