package cupper.trials;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Follows recipes, each once. One that the program refuses is undecided. */
final class Workshop {
    /** The latest call that any workshop has begun, to blame if it never ends. */
    static volatile Recipe running;

    /** In the order of their making. */
    final List<Object> made = new ArrayList<>();

    private final Program program;
    private final Map<Recipe, Object> values = new IdentityHashMap<>();

    Workshop(Program program) {
        this.program = program;
    }

    Object[] parts(Recipe recipe) {
        Object[] parts = new Object[recipe.parts.length];
        for (int i = 0; i < parts.length; i++) parts[i] = value(recipe.parts[i]);
        if (recipe.passesLargeNumber() && program.tamed.contains(Members.key((Executable) recipe.detail))) {
            throw new Undecided("large numbers take too long");
        }
        if (recipe.kind == Recipe.Kind.CALL) running = recipe;
        return parts;
    }

    Object value(Recipe recipe) {
        if (recipe.kind == Recipe.Kind.VALUE && !(recipe.detail instanceof BigDecimal)) return recipe.detail;
        if (values.containsKey(recipe)) return values.get(recipe);
        Object value = make(recipe, parts(recipe));
        for (Recipe step : recipe.steps) apply(value, step);
        adopt(recipe, value);
        made.add(value);
        return value;
    }

    /** For a recipe whose steps have been applied one by one. */
    void adopt(Recipe recipe, Object value) {
        values.put(recipe, value);
    }

    void apply(Object object, Recipe step) {
        call((Executable) step.detail, object, parts(step));
    }

    private Object make(Recipe recipe, Object[] parts) {
        switch (recipe.kind) {
            case VALUE:
                return new BigDecimal(
                        ((BigDecimal) recipe.detail).unscaledValue(), ((BigDecimal) recipe.detail).scale());
            case FIELD: return Members.read((Field) recipe.detail, null);
            case ARRAY:
                Class<?> element = recipe.type().getComponentType();
                Object array = Array.newInstance(element, parts.length);
                for (int i = 0; i < parts.length; i++) {
                    boolean fits =
                            parts[i] == null ? !element.isPrimitive() : Types.boxed(element).isInstance(parts[i]);
                    if (!fits) throw new Undecided("an item does not fit its array");
                    Array.set(array, i, parts[i]);
                }
                return array;
            case LAMBDA: return lambda(recipe.type(), parts.length == 0 ? null : parts[0]);
            default:
                Executable code = (Executable) recipe.detail;
                return Members.hasReceiver(code) ? call(code, parts[0], Arrays.copyOfRange(parts, 1, parts.length))
                                                 : call(code, null, parts);
        }
    }

    private Object call(Executable code, Object receiver, Object[] arguments) {
        if (receiver == null && Members.hasReceiver(code)) throw new Undecided("a receiver is null");
        if (!program.tamed.isEmpty() && program.tamed.contains(Program.SHUNNED + Members.key(code))) {
            throw new Undecided(code.getName() + " may take too long");
        }
        try {
            return Members.invoke(code, receiver, arguments);
        } catch (InvocationTargetException failure) {
            if (failure.getCause() instanceof VirtualMachineError) throw(VirtualMachineError) failure.getCause();
            throw new Undecided(code.getName() + " throws " + failure.getCause().getClass().getName());
        }
    }

    private Object lambda(Class<?> type, Object result) {
        return Proxy.newProxyInstance(program.members.loader, new Class<?>[] {type}, (proxy, method, arguments) -> {
            // A proxy cannot run the interface's own code, so what follows from such a call is not to be judged.
            if (method.isDefault()) Program.refused = type.getName() + "." + method.getName() + " of a lambda";
            if (method.getDeclaringClass() != Object.class) return result;
            if (method.getName().equals("equals")) return proxy == arguments[0];
            return method.getName().equals("hashCode") ? (Object) 0 : "lambda";
        });
    }
}
