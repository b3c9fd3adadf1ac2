package cupper.method;

import cupper.api.Hooks;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The call that {@code cupper explore --method} makes. It is planned once, with none of the program's code run. */
public final class MethodCall {
    private static final int LEAST_DEPTH = 3;

    /** The words of the search's request. A descriptor for each parameter ends it. */
    private static final int CLASS = 0, NAME = 1, LONGEST = 2, CALLER = 3, PARAMETERS = 4;

    private static Method method;

    /** A fuzz target's driver has the receiver, and like a fuzzer it never passes one object twice. */
    private static boolean isTarget;

    private static Makers makers;
    private static Planner planner;
    private static Outcome outcome;
    private static int depth;

    /** The parameters and then any receiver, which is the order of their draws. */
    private static Shape[] shapes;

    /** For each of those, the earlier ones that it may be the same object as. */
    private static int[][] twins;

    private MethodCall() {}

    /** The search's first call. It and {@link #resume} answer as explore/method/plan.c reads it. */
    static String[] plan(String[] request) {
        try {
            Class<?> owner = JdkMakers.load(request[CLASS]);
            Class<?>[] types = new Class<?>[request.length - PARAMETERS];
            for (int i = 0; i < types.length; i++) types[i] = JdkMakers.load("[" + request[PARAMETERS + i]).getComponentType();
            method = owner.getDeclaredMethod(request[NAME], types);
            method.setAccessible(true);
        } catch (ReflectiveOperationException | LinkageError missing) {
            return new String[] {"refused", "its class needs one that cannot be loaded (" + missing + ")"};
        }
        Shape.longest = Integer.parseInt(request[LONGEST]);
        isTarget = request[CALLER].equals("target");
        depth = Math.min(Math.max(Shape.longest / 2, LEAST_DEPTH), Planner.DEEPEST);
        makers = new Makers(method);
        planner = new Planner(makers);
        return answer();
    }

    /** With the class whose subtypes were wanted, and then those. */
    static String[] resume(String[] names) {
        makers.learnSubtypes(names[0], Arrays.copyOfRange(names, 1, names.length));
        return answer();
    }

    private static String[] answer() {
        try {
            planShapes();
            return describe();
        } catch (Makers.SubtypesWanted wanted) {
            return new String[] {"subtypes", wanted.getMessage()};
        } catch (Planner.Unbuildable reason) {
            if (!reason.isTooDeep || depth == Planner.DEEPEST) return new String[] {"refused", reason.getMessage()};
            depth++;
            return answer();
        } catch (ReflectiveOperationException | LinkageError | RuntimeException failure) {
            return new String[] {"refused", "its types cannot be read (" + failure + ")"};
        }
    }

    private static void planShapes() throws Planner.Unbuildable, ReflectiveOperationException {
        Map<Type, Kind> bound = new HashMap<>();
        Type[] types = method.getGenericParameterTypes();
        shapes = new Shape[types.length + (isTarget || Modifier.isStatic(method.getModifiers()) ? 0 : 1)];
        twins = new int[shapes.length][];
        for (int i = 0; i < shapes.length; i++) {
            Kind kind = i < types.length ? Kind.of(types[i], bound) : Kind.declaredBy(method.getDeclaringClass(), bound);
            try {
                shapes[i] = i < types.length ? planner.shapeOf(kind, depth) : planner.receiverOf(kind, method, depth);
                // A container that is always empty would hide that its members cannot be built.
                for (Shape shape = shapes[i]; shape instanceof Container || shape instanceof ArrayShape; ) {
                    int last = Map.class.isAssignableFrom(shape.kind.raw) ? 1 : 0;
                    planner.shapeOf(shape.kind.argument(0), depth);
                    shape = planner.shapeOf(shape.kind.argument(last), depth);
                }
            } catch (Planner.Unbuildable reason) {
                String what = i < types.length ? "parameter " + (i + 1) : "the receiver";
                throw new Planner.Unbuildable(what + " cannot be built: " + reason.getMessage(), reason.isTooDeep);
            }
            twins[i] = IntStream.range(0, isTarget ? 0 : i)
                    .filter(each -> shapes[each].hasIdentity() && shapes[each].kind.key().equals(kind.key())).toArray();
        }
    }

    private static String[] describe() {
        int count = method.getParameterCount();
        List<String> variables = new ArrayList<>();
        for (int i = 0; i < shapes.length; i++) variables.add(i < count ? "parameter" + (i + 1) : "receiver");
        Script.open(method.getDeclaringClass());
        Script.define(dialect -> dialect.call(method, count < shapes.length ? "receiver" : null, variables.subList(0, count), void.class));
        for (int i = 0; i < shapes.length; i++) {
            Class<?> type = shapes[i].kind.raw;
            String variable = variables.get(i);
            Script.define(dialect -> dialect.name(type) + " " + variable + " = ");
        }
        outcome = new Outcome(variables);
        Map<String, Set<String>> ways = new LinkedHashMap<>();
        StringBuilder layout = new StringBuilder();
        for (Shape shape : shapes) {
            shape.prepare(ways);
            layout.append(shape.layout());
        }
        List<String> answer = new ArrayList<>(Arrays.asList("planned", space(ways), layout.toString()));
        answer.addAll(Script.forms());
        return answer.toArray(new String[0]);
    }

    private static String space(Map<String, Set<String>> ways) {
        StringJoiner space = new StringJoiner("; ");
        space.add("parameters that are not null and at most " + Shape.longest + " long");
        if (Arrays.stream(shapes).anyMatch(MethodCall::nestsObjects)) space.add("objects nested at most " + depth + " deep");
        boolean hasTwins = Arrays.stream(twins).anyMatch(candidates -> candidates.length > 0);
        if (hasTwins) space.add("arguments of one type may be one object");
        if (Arrays.stream(shapes).anyMatch(MethodCall::holdsObjects) || !hasTwins && countObjects() > 1) {
            space.add(hasTwins ? "nothing else is shared" : "no object is shared");
        }
        ways.forEach((type, summaries) -> space.add(type + " as " + String.join(" or ", summaries)));
        return space.toString();
    }

    private static long countObjects() {
        return Arrays.stream(shapes).filter(Shape::hasIdentity).count();
    }

    private static boolean holdsObjects(Shape shape) {
        return Arrays.stream(shape.parts).anyMatch(shape instanceof Shape.Choice ? MethodCall::holdsObjects : Shape::hasIdentity);
    }

    private static boolean nestsObjects(Shape shape) {
        return shape instanceof Made && shape.parts.length > 0 && !JdkMakers.isJdk(shape.kind.raw)
                || Arrays.stream(shape.parts).anyMatch(MethodCall::nestsObjects);
    }

    /** The parameters that the input asks for, and then any receiver. */
    public static Object[] drawArguments() throws Throwable {
        Object[] values = new Object[shapes.length];
        boolean[] isTwin = new boolean[shapes.length];
        for (int i = 0; i < values.length; i++) {
            int twin = twinOf(i, isTwin);
            isTwin[i] = twin >= 0;
            values[i] = twin < 0 ? shapes[i].draw() : values[twin];
        }
        return values;
    }

    /** For a driver that makes the call itself: says that it is about to. */
    public static void enter() {
        Script.enter();
    }

    /** Builds the arguments, and calls the method. */
    public static void run() throws Throwable {
        // Before the first draw, so that the paths share it.
        Class.forName(method.getDeclaringClass().getName(), true, ClassLoader.getSystemClassLoader());
        Object[] values = drawArguments();
        int count = method.getParameterCount();
        boolean wantsOutcome = Script.enter();
        Object result;
        try {
            result = method.invoke(count < values.length ? values[count] : null, Arrays.copyOf(values, count));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
        try {
            if (wantsOutcome) outcome.tell(method.getReturnType() == void.class, result, values);
        } catch (Throwable notTheMethods) {
            Hooks.discardPath();
        }
    }

    /** The earlier argument that is the same object as this one, or -1. */
    private static int twinOf(int index, boolean[] isTwin) {
        int[] candidates = new int[index];
        int count = 0;
        for (int earlier : twins[index]) {
            if (!isTwin[earlier]) candidates[count++] = earlier;
        }
        return count == 0 ? -1 : Script.chooseTwin(index, candidates, count);
    }
}
