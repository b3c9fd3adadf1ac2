package cupper.fuzz;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.AnnotationConsumerInitializer;
import org.junit.platform.commons.support.AnnotationSupport;

/** Asks JUnit's own providers for a test's arguments, with as much of an engine's context as they need. */
final class DeclaredArguments {
    /** A source may have no end. */
    private static final int MOST_ROWS = 10_000;

    private final Plan plan;
    final List<Object[]> rows = new ArrayList<>();

    DeclaredArguments(Plan plan) {
        this.plan = plan;
    }

    void read() throws Throwable {
        for (ArgumentsSource source : AnnotationSupport.findRepeatableAnnotations(plan.method, ArgumentsSource.class)) {
            try (Stream<?> stream = provide(make(source.value()))) {
                for (Iterator<?> each = stream.iterator(); rows.size() < MOST_ROWS && each.hasNext(); ) {
                    rows.add(convert(((Arguments) each.next()).get()));
                }
            } catch (InvocationTargetException wrapped) {
                throw wrapped.getCause();
            }
        }
    }

    private static <T> T make(Class<T> type) throws ReflectiveOperationException {
        Constructor<T> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Since JUnit 5.13 there is a second method, with the parameters' declarations first. */
    private Stream<?> provide(ArgumentsProvider provider) throws Exception {
        AnnotationConsumerInitializer.initialize(plan.method, provider);
        ExtensionContext context = standIn(ExtensionContext.class, (self, asked, values) -> answer(asked, values));
        for (Method method : ArgumentsProvider.class.getMethods()) {
            if (method.getParameterCount() == 2) return (Stream<?>) method.invoke(provider, null, context);
        }
        return provider.provideArguments(context);
    }

    private static <T> T standIn(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private Object answer(Method asked, Object[] values) throws Throwable {
        switch (asked.getName()) {
            case "getRequiredTestClass": return plan.type;
            case "getRequiredTestMethod": return plan.method;
            case "getTestClass": return Optional.of(plan.type);
            case "getTestMethod":
            case "getElement": return Optional.of(plan.method);
            case "getTestInstance": return Optional.of(plan); // stands for one that is made only if a factory needs it
            case "getExecutableInvoker":
                return standIn(asked.getReturnType(), (self, invoke, call) -> callFactory((Method) call[0]));
            default:
                if (asked.getReturnType() == Optional.class) return Optional.empty();
                throw new UnsupportedOperationException("ExtensionContext." + asked.getName());
        }
    }

    /** JUnit has run the methods that come before all tests by now, and a factory may rely on that. */
    private Object callFactory(Method factory) throws Throwable {
        Object[] instances = new Object[plan.level + 1];
        for (Step step : Step.fromText(Step.toText(plan.setUp))) step.run(instances);
        factory.setAccessible(true);
        return factory.invoke(Modifier.isStatic(factory.getModifiers()) ? null : instances[plan.level]);
    }

    /** JUnit drops the values that no parameter takes. */
    private Object[] convert(Object[] values) throws ReflectiveOperationException {
        Class<?>[] types = plan.method.getParameterTypes();
        Object[] row = new Object[types.length];
        for (int i = 0; i < row.length && i < values.length; i++) row[i] = convert(unnamed(values[i]), types[i]);
        return row;
    }

    private static Object unnamed(Object value) throws ReflectiveOperationException {
        for (Class<?> type : value == null ? new Class<?>[0] : value.getClass().getInterfaces()) {
            if (type.getName().equals("org.junit.jupiter.api.Named")) return type.getMethod("getPayload").invoke(value);
        }
        return value;
    }

    /** Text becomes a number, a character, a boolean or a constant. Null if it is none. */
    private static Object convert(Object value, Class<?> declared) {
        if (!(value instanceof String) || declared.isInstance(value)) return value;
        String text = (String) value;
        Class<?> type = java.lang.invoke.MethodType.methodType(declared).unwrap().returnType();
        if (type == char.class) return text.length() == 1 ? text.charAt(0) : null;
        if (type == boolean.class) return Boolean.valueOf(text);
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equals(text)) return constant;
        }
        if (!type.isPrimitive()) return null;
        String digits = text.replace("_", "");
        try {
            return type == float.class || type == double.class ? (Object) Double.valueOf(digits) : Long.decode(digits);
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }
}
