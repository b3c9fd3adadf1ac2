package cupper.trials;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A call and the making of its inputs, as Java statements. */
final class Script {
    private final Source source;
    private final Members members;
    private final List<String> lines = new ArrayList<>();
    private final Map<Recipe, Integer> uses = new IdentityHashMap<>();
    private final Map<Recipe, String> names = new IdentityHashMap<>();

    private Script(Members members, Class<?> subject) {
        this.members = members;
        source = new Source(subject);
    }

    static List<String> of(Members members, Recipe call) {
        Script script = new Script(members, ((Executable) call.detail).getDeclaringClass());
        call.count(script.uses, new ArrayList<>());
        String last = script.call(call, null);
        script.lines.add(last + ";");
        return script.lines;
    }

    private String expression(Recipe recipe) {
        if (names.containsKey(recipe)) return names.get(recipe);
        String text = making(recipe);
        boolean hasIdentity =
                recipe.kind != Recipe.Kind.FIELD && (recipe.kind != Recipe.Kind.VALUE || text.startsWith("new "));
        if (recipe.steps.length == 0 && (uses.get(recipe) == 1 || !hasIdentity)) return text;
        String name = "v" + (names.size() + 1);
        names.put(recipe, name);
        Class<?> type = recipe.steps.length > 0 && !Types.isJdk(recipe.type()) ? ownerOfSteps(recipe) : recipe.type();
        lines.add(source.name(type) + " " + name + " = " + (type == recipe.type() ? "" : "(" + source.name(type) + ") ")
                + text + ";");
        for (Recipe step : recipe.steps) {
            String call = call(step, name);
            lines.add(call + ";");
        }
        return name;
    }

    private static Class<?> ownerOfSteps(Recipe recipe) {
        Class<?> type = recipe.type();
        for (Recipe step : recipe.steps) {
            Class<?> owner = ((Executable) step.detail).getDeclaringClass();
            if (!owner.isAssignableFrom(type)) type = owner;
        }
        return type;
    }

    private String making(Recipe recipe) {
        switch (recipe.kind) {
            case VALUE: return source.literal(recipe.detail);
            case FIELD:
                Field field = (Field) recipe.detail;
                return source.name(field.getDeclaringClass()) + "." + Source.ascii(field.getName());
            case ARRAY:
                List<String> items = new ArrayList<>();
                for (Recipe item : recipe.parts) items.add(expression(item));
                return "new " + source.name(recipe.type()) + " {" + String.join(", ", items) + "}";
            case LAMBDA:
                List<String> parameters = new ArrayList<>();
                while (parameters.size() < Makers.functionOf(recipe.type()).getParameterCount())
                    parameters.add("x" + parameters.size());
                return "(" + source.name(recipe.type()) + ") (" + String.join(", ", parameters) + ") -> "
                        + (recipe.parts.length == 0 ? "{}" : expression(recipe.parts[0]));
            default: return call(recipe, null);
        }
    }

    /** A step is given its {@code receiver}. */
    private String call(Recipe call, String receiver) {
        Executable code = (Executable) call.detail;
        Class<?> owner = code.getDeclaringClass();
        Class<?>[] types = code.getParameterTypes();
        int first = call.parts.length - types.length;
        if (first > 0) receiver = expression(call.parts[0]);
        if (first > 0 && receiver.startsWith("(")) receiver = "(" + receiver + ")";
        if (first > 0 && !owner.isAssignableFrom(call.parts[0].type()))
            receiver = "((" + source.name(owner) + ") " + receiver + ")";
        String name = code instanceof Constructor ? Members.CONSTRUCTOR : code.getName();
        int namesakes = 0;
        for (Executable each : members.overloads(owner, name))
            namesakes += each.getParameterCount() == types.length || each.isVarArgs() ? 1 : 0;
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            Recipe part = call.parts[first + i];
            String text = expression(part);
            boolean needsCast = (namesakes > 1 || code.isVarArgs()) && !types[i].isPrimitive()
                    && part.type() != types[i] && !(call.isStep() && Types.isJdk(owner));
            arguments.add(!needsCast
                            ? text
                            : "(" + source.name(types[i]) + ") " + (text.startsWith("-") ? "(" + text + ")" : text));
        }
        String callee = code instanceof Constructor
                ? "new " + source.name(owner)
                : (receiver == null ? source.name(owner) : receiver) + "." + Source.ascii(name);
        return callee + "(" + String.join(", ", arguments) + ")";
    }
}
