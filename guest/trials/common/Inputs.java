package cupper.trials;

import cupper.trials.Recipe.Kind;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;

/**
 * Makes up receivers and arguments as a client of the program could. Each object is built while its recipe is written,
 * so that what the program refuses is left out.
 */
final class Inputs {
    private static final int DEEPEST = 4;
    private static final int EFFORT = 24;
    private static final int ATTEMPTS = 5;
    private static final int BULK = 24;
    private static final int MOST_POOLED = 24;
    private static final int LARGEST_POOLED = 48;

    final Scalars scalars;
    final Random random;

    /** Why the latest attempt at an object failed, or null. */
    String obstacle;

    private final Program program;
    private final Executable subject;
    private final Map<Class<?>, List<Recipe>> pools = new HashMap<>();
    private final Map<Class<?>, List<Member>> successes = new HashMap<>();

    /** Of the input that is being made: its values so far, and how many more calls may be tried for it. */
    private List<Recipe> earlier;

    private Workshop workshop;
    private int effort;

    /** What mostly stands for a type variable in it, so that its values can be compared. */
    private Class<?> flavour;

    /** Whether it has long arrays, and steps that are made over and over. */
    private boolean isBulky;

    Inputs(Program program, Executable subject, long seed) {
        this.program = program;
        this.subject = subject;
        random = new Random(seed);
        scalars = new Scalars(random);
    }

    private void begin(List<Recipe> known) {
        earlier = new ArrayList<>();
        for (Recipe recipe : known) {
            if (!recipe.isStep()) earlier.add(recipe);
        }
        workshop = new Workshop(program);
        effort = EFFORT;
        isBulky = scalars.chance(5);
        flavour = scalars.chance(60) ? String.class : Integer.class;
    }

    /** A call of the subject, which has yet to be made. */
    Recipe call() {
        begin(new ArrayList<>());
        List<Recipe> parts = new ArrayList<>();
        if (Members.hasReceiver(subject)) parts.add(receiver());
        parts.addAll(arguments(subject, null, 0));
        return new Recipe(Kind.CALL, null, subject, parts.toArray(new Recipe[0]));
    }

    /** For a place in an input that exists. */
    Recipe another(Type wanted, List<Recipe> neighbours) {
        begin(neighbours);
        return make(wanted, 0);
    }

    /** A further item or step for the recipe; null if it takes none. */
    Recipe anotherItem(Recipe holder, List<Recipe> neighbours) {
        begin(neighbours);
        if (holder.kind == Kind.ARRAY) return make(elementOf(holder.wanted, holder.type()), 1);
        return holder.kind == Kind.CALL ? step(holder.wanted, workshop.value(holder), 1) : null;
    }

    private Recipe receiver() {
        Class<?> owner = subject.getDeclaringClass();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            effort = EFFORT;
            Recipe recipe = Enum.class.isAssignableFrom(owner) ? constant(owner, owner) : object(owner, owner, 0);
            Object object = recipe == null ? null : workshop.value(recipe);
            if (object == null) continue;
            earlier.add(recipe);
            if (!program.members.overrides(object.getClass(), subject)) return recipe;
            obstacle = "its subclasses override the method";
        }
        throw new Undecided("no receiver could be made" + (obstacle == null ? "" : ": " + obstacle));
    }

    /** {@code holder} is the type of what the call makes or fills. */
    private List<Recipe> arguments(Executable code, Type holder, int depth) {
        List<Object[]> calls = program.recordedCalls(code);
        boolean isSubject = code == subject && depth == 0;
        Object[] recorded = !calls.isEmpty() && scalars.chance(isSubject ? 35 : 60) ? scalars.pick(calls) : null;
        Type[] types = code.getGenericParameterTypes();
        // The signature of an inner class's constructor leaves out what javac adds.
        if (types.length != code.getParameterCount()) types = code.getParameterTypes();
        List<Recipe> arguments = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            Type type = Types.isJdk(code.getDeclaringClass()) ? filledIn(types[i], holder) : types[i];
            boolean isTaken = recorded != null && recorded[i] != Program.UNRECORDED && scalars.chance(85);
            Recipe argument = isTaken ? recorded(recorded[i], type) : make(type, depth);
            if (isTaken && scalars.chance(isSubject ? 40 : 15)) argument = nearly(argument);
            if (isTaken)
                earlier.addAll(argument.kind == Kind.ARRAY ? Arrays.asList(argument.parts) : Arrays.asList(argument));
            arguments.add(argument);
        }
        return arguments;
    }

    /** The JDK's generic types all pass their arguments on in the same order. */
    private static Type filledIn(Type type, Type holder) {
        if (!(type instanceof TypeVariable)) return type;
        if (Types.erased(holder) == Properties.class) return String.class;
        TypeVariable<?>[] all = ((TypeVariable<?>) type).getGenericDeclaration().getTypeParameters();
        return Types.argument(holder, Arrays.asList(all).indexOf(type));
    }

    private static Type elementOf(Type wanted, Class<?> array) {
        boolean isGeneric = wanted instanceof GenericArrayType && Types.erased(wanted) == array;
        return isGeneric ? ((GenericArrayType) wanted).getGenericComponentType() : array.getComponentType();
    }

    private Recipe recorded(Object value, Type wanted) {
        List<Recipe> items = new ArrayList<>();
        if (value instanceof List) {
            Executable add = program.makers.inJdk("java.util.Collection#add(java.lang.Object)");
            for (Object item : (List<?>) value)
                items.add(new Recipe(Kind.CALL, null, add, recorded(item, Types.argument(wanted, 0))));
            return new Recipe(Kind.CALL, wanted, program.makers.inJdk("java.util.ArrayList#<init>()")).withItems(items);
        }
        if (value == null || !value.getClass().isArray()) return Recipe.of(wanted, value);
        for (int i = 0; i < Array.getLength(value); i++)
            items.add(recorded(Array.get(value, i), elementOf(wanted, value.getClass())));
        return new Recipe(Kind.ARRAY, wanted, value.getClass()).withItems(items);
    }

    /** A copy in which one plain value differs. */
    private Recipe nearly(Recipe original) {
        Recipe copy = original.copy();
        List<Recipe> leaves = copy.nodes();
        leaves.removeIf(node -> node.kind != Kind.VALUE || node.detail == null);
        if (leaves.isEmpty()) return copy;
        Recipe leaf = scalars.pick(leaves);
        return copy.replaced(leaf, Recipe.of(leaf.wanted, scalars.varied(leaf.detail)));
    }

    private Recipe make(Type wanted, int depth) {
        Class<?> type = Types.erased(wanted);
        if (!type.isPrimitive() && scalars.chance(depth == 0 ? 7 : 2)) return Recipe.of(wanted, null);
        boolean mayBeCompared = depth == 0 && (type == Object.class || !Types.isJdk(type));
        Recipe made = scalars.chance(type.isPrimitive() ? 12
                                      : mayBeCompared   ? 45
                                                        : 25)
                ? related(wanted, type, depth)
                : null;
        if (made == null) made = fresh(wanted, concrete(wanted, type), depth);
        if (made == null) return Recipe.of(wanted, null);
        earlier.add(made);
        return made;
    }

    /** An earlier value of this input: itself, an equal one, or one that is nearly equal. */
    private Recipe related(Type wanted, Class<?> type, int depth) {
        List<Recipe> fitting = new ArrayList<>();
        for (Recipe recipe : earlier) {
            boolean isOwn = !Types.isJdk(recipe.type()) || wanted instanceof Class || wanted.equals(recipe.wanted);
            if (isOwn && Types.boxed(type).isAssignableFrom(recipe.type())) fitting.add(recipe);
        }
        if (fitting.isEmpty()) return null;
        // The later ones hold the earlier.
        Recipe chosen = scalars.chance(50) ? fitting.get(fitting.size() - 1) : scalars.pick(fitting);
        if (chosen.detail instanceof String && scalars.chance(25)) {
            return new Recipe(
                    Kind.CALL, wanted, program.makers.inJdk("java.lang.String#<init>(java.lang.String)"), chosen);
        }
        if (chosen.kind == Kind.VALUE && scalars.chance(70)) return Recipe.of(wanted, chosen.detail);
        if (depth == 0 && chosen.kind != Kind.VALUE && !Types.isJdk(chosen.type()) && scalars.chance(30))
            return derived(chosen, wanted);
        return scalars.chance(35) ? chosen : scalars.chance(45) ? chosen.copy() : nearly(chosen);
    }

    /** What a method of an equal object gives, or that object after one more step. Null if the program refuses. */
    private Recipe derived(Recipe original, Type wanted) {
        Recipe copy = original.copy();
        List<Member> methods = new ArrayList<>(program.makers.of(copy.type()));
        methods.removeIf(
                maker -> !Members.hasReceiver(maker) || !maker.getDeclaringClass().isAssignableFrom(copy.type()));
        try {
            if (methods.isEmpty()) {
                List<Recipe> steps = copy.items();
                steps.add(copy.kind == Kind.CALL ? step(wanted, workshop.value(copy), 1) : null);
                return steps.contains(null) ? null : copy.withItems(steps);
            }
            Executable method = (Executable) scalars.pick(methods);
            List<Recipe> parts = arguments(method, wanted, 1);
            parts.add(0, copy);
            Recipe derived = new Recipe(Kind.CALL, wanted, method, parts.toArray(new Recipe[0]));
            return workshop.value(derived) == null ? null : derived;
        } catch (Undecided refusal) {
            return null;
        }
    }

    /** Some class for a type that many have. */
    private Class<?> concrete(Type wanted, Class<?> type) {
        Class<?> tested = scalars.classes.isEmpty() ? type : scalars.pick(scalars.classes);
        if (type.isArray() && type.isAssignableFrom(tested)) return tested;
        if (type == CharSequence.class) return scalars.chance(80) ? String.class : type;
        if (type == Number.class)
            return scalars.pick(Arrays.asList(Integer.class, Long.class, Double.class, BigDecimal.class));
        if (!type.isAssignableFrom(String.class) || type == String.class) return type;
        if (scalars.chance(wanted instanceof Class ? 50 : 80)) return flavour;
        Class<?> named = scalars.classes.isEmpty() || scalars.chance(30) ? subject.getDeclaringClass()
                                                                         : scalars.pick(scalars.classes);
        return type.isAssignableFrom(named) && !named.isAssignableFrom(String.class) ? named : flavour;
    }

    /** Null if none can be made. */
    private Recipe fresh(Type wanted, Class<?> type, int depth) {
        if (type == BigDecimal.class && scalars.chance(6)) {
            return new Recipe(Kind.FIELD, wanted, program.members.field(type, scalars.chance(50) ? "ZERO" : "ONE"));
        }
        if (Scalars.makes(type)) return Recipe.of(wanted, scalars.make(type));
        if (Enum.class.isAssignableFrom(type))
            return constant(wanted, type == Enum.class ? java.math.RoundingMode.class : type);
        if (type.isArray()) {
            List<Recipe> items = new ArrayList<>();
            for (int count = size(depth); count > 0; count--) items.add(make(elementOf(wanted, type), depth + 1));
            return new Recipe(Kind.ARRAY, wanted, type).withItems(items);
        }
        Method function = program.makers.of(type).isEmpty() ? Makers.functionOf(type) : null;
        if (function == null) return object(wanted, type, depth);
        if (function.getReturnType() == void.class) return new Recipe(Kind.LAMBDA, wanted, type);
        Type result = function.getDeclaringClass() == type ? filledIn(function.getGenericReturnType(), wanted)
                                                           : function.getReturnType();
        return depth > DEEPEST ? null : new Recipe(Kind.LAMBDA, wanted, type, make(result, depth + 1));
    }

    private Recipe constant(Type wanted, Class<?> type) {
        Object[] constants = (type.isEnum() ? type : type.getSuperclass()).getEnumConstants();
        List<Object> fitting = new ArrayList<>(Arrays.asList(constants == null ? new Object[0] : constants));
        fitting.removeIf(constant -> !type.isInstance(constant));
        return fitting.isEmpty() ? null : Recipe.of(wanted, scalars.pick(fitting));
    }

    private int size(int depth) {
        if (depth > DEEPEST || effort <= 0 || scalars.chance(15)) return 0;
        if (isBulky && depth <= 1) return 1 + random.nextInt(BULK);
        return 1 + random.nextInt(depth > 1 ? 2 : scalars.chance(85) ? 4 : 10);
    }

    private Recipe object(Type wanted, Class<?> type, int depth) {
        List<Recipe> pool =
                Types.isJdk(type) ? new ArrayList<>() : pools.computeIfAbsent(type, key -> new ArrayList<>());
        List<Member> proven = successes.computeIfAbsent(type, key -> new ArrayList<>());
        List<Member> makers = program.makers.of(type);
        if (makers.isEmpty()) obstacle = "nothing makes a " + type.getName();
        boolean prefersPool =
                !pool.isEmpty() && (depth >= DEEPEST || scalars.chance(depth == 0 ? 15 : pool.size() * 3 + 20));
        for (int attempt = 0;
                !prefersPool && !makers.isEmpty() && depth <= DEEPEST + 1 && attempt < ATTEMPTS && effort > 0;
                attempt++) {
            Member maker = scalars.pick(!proven.isEmpty() && scalars.chance(attempt == 0 ? 35 : 70) ? proven : makers);
            // A maker that needs an object of the same type is little use before there is one.
            for (int i = 0; i < 8 && pool.isEmpty() && needs(maker, type); i++) maker = scalars.pick(makers);
            if (!Types.isJdk(type)) effort--;
            try {
                Recipe made = changed(madeBy(maker, wanted, depth), depth);
                keep(made.nodes().size() <= LARGEST_POOLED ? pool : new ArrayList<>(), made);
                if (!proven.contains(maker)) proven.add(maker);
                return made;
            } catch (Undecided refusal) {
                obstacle = refusal.getMessage();
            }
        }
        return pool.isEmpty() ? null : scalars.pick(pool).copy();
    }

    private void keep(List<Recipe> pool, Recipe recipe) {
        if (pool.size() < MOST_POOLED) pool.add(recipe);
        else pool.set(random.nextInt(MOST_POOLED), recipe);
    }

    private static boolean needs(Member maker, Class<?> type) {
        if (Members.hasReceiver(maker) && type.isAssignableFrom(maker.getDeclaringClass())) return true;
        for (Class<?> parameter :
                maker instanceof Field ? new Class<?>[ 0 ] : ((Executable) maker).getParameterTypes()) {
            if (parameter.isAssignableFrom(type) && parameter != Object.class) return true;
        }
        return false;
    }

    private Recipe madeBy(Member maker, Type wanted, int depth) {
        if (maker instanceof Field) return new Recipe(Kind.FIELD, wanted, maker);
        List<Recipe> parts = new ArrayList<>();
        if (Members.hasReceiver(maker)) {
            Class<?> owner = maker.getDeclaringClass();
            Recipe receiver = Types.isJdk(owner) ? object(wanted, owner, depth) : make(owner, depth + 1);
            if (receiver == null) throw new Undecided("nothing makes a " + owner.getName());
            parts.add(receiver);
        }
        parts.addAll(arguments((Executable) maker, wanted, depth + 1));
        return new Recipe(Kind.CALL, wanted, maker, parts.toArray(new Recipe[0]));
    }

    /** With some calls that change the object. A constant is left as it is, since other inputs have it too. */
    private Recipe changed(Recipe recipe, int depth) {
        Object object = workshop.value(recipe);
        if (object == null) throw new Undecided(((Member) recipe.detail).getName() + " gives null");
        List<Recipe> steps = new ArrayList<>();
        boolean isLeftAlone = recipe.kind == Kind.FIELD || !Types.isJdk(object.getClass()) && scalars.chance(20);
        for (int count = isLeftAlone ? 0 : size(depth); count > 0; count--) {
            try {
                boolean repeats = isBulky && !steps.isEmpty() && !Types.isJdk(object.getClass()) && scalars.chance(85);
                Recipe step = repeats ? steps.get(steps.size() - 1).copy() : step(recipe.wanted, object, depth + 1);
                if (step == null) break;
                workshop.apply(object, step);
                steps.add(step);
            } catch (Undecided refusal) {
                obstacle = refusal.getMessage();
            }
        }
        Recipe changed = recipe.withItems(steps);
        workshop.adopt(changed, object);
        return changed;
    }

    private Recipe step(Type wanted, Object object, int depth) {
        if (object == null) return null;
        Executable code;
        if (!Types.isJdk(object.getClass())) {
            List<Method> changing = program.makers.changing(object.getClass());
            if (changing.isEmpty()) return null;
            code = scalars.pick(changing);
        } else if (object instanceof Collection) {
            code = program.makers.inJdk("java.util.Collection#add(java.lang.Object)");
        } else if (object instanceof Map) {
            code = program.makers.inJdk("java.util.Map#put(java.lang.Object,java.lang.Object)");
        } else {
            return null;
        }
        return new Recipe(Kind.CALL, null, code, arguments(code, wanted, depth).toArray(new Recipe[0]));
    }
}
