package cupper.trials;

import cupper.trials.Recipe.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Makes one input from another: at random, towards the other side of a comparison, or simpler. */
final class Variations {
    private static final int LONGEST_TEXT = 5000;
    private static final int MOST_ITEMS = 1100;

    private final Inputs inputs;
    private final Scalars scalars;
    private final Source source = new Source();

    Variations(Inputs inputs) {
        this.inputs = inputs;
        scalars = inputs.scalars;
    }

    private static List<Recipe> insides(Recipe input) {
        List<Recipe> nodes = input.nodes();
        nodes.removeIf(node -> node == input || node.isStep());
        return nodes;
    }

    /** Often with an argument that was another part's too made an equal object, so that one can change alone. */
    private Recipe parted(Recipe input) {
        int index = input.parts.length < 2 || scalars.chance(50) ? -1 : inputs.random.nextInt(input.parts.length);
        for (int i = 0; i < input.parts.length && index >= 0; i++) {
            if (i != index && input.parts[i] == input.parts[index]) return input.withPart(index, input.parts[i].copy());
        }
        return input;
    }

    Recipe varied(Recipe given) {
        Recipe input = parted(given);
        List<Recipe> nodes = insides(input);
        if (nodes.isEmpty()) return input;
        if (scalars.chance(30)) {
            int index = inputs.random.nextInt(input.parts.length);
            nodes.removeAll(input.parts[index].nodes());
            Class<?>[] types = ((java.lang.reflect.Executable) input.detail).getParameterTypes();
            java.lang.reflect.Type wanted = input.parts[index].wanted;
            int parameter = index - (input.parts.length - types.length);
            boolean isBorrowed = parameter >= 0 && Types.erased(wanted) != types[parameter];
            return input.withPart(index, inputs.another(isBorrowed ? types[parameter] : wanted, nodes));
        }
        Recipe node = scalars.pick(nodes);
        nodes.removeIf(other -> other == node || other.kind != Kind.VALUE && other.nodes().contains(node));
        if (node.kind == Kind.VALUE && node.detail != null && scalars.chance(80)) {
            return input.replaced(node, Recipe.of(node.wanted, scalars.varied(node.detail)));
        }
        List<Recipe> items = node.items();
        if (!items.isEmpty() && scalars.chance(25)) {
            items.remove(inputs.random.nextInt(items.size()));
            return input.replaced(node, node.withItems(items));
        }
        Recipe item = scalars.chance(70) ? inputs.anotherItem(node, nodes) : null;
        if (item == null) return input.replaced(node, inputs.another(node.wanted, nodes));
        items.add(scalars.chance(70) ? items.size() : inputs.random.nextInt(items.size() + 1), item);
        return input.replaced(node, node.withItems(items));
    }

    /** Looks in the input for what gave one side of a comparison, and makes it the other side or its neighbour. */
    Recipe towards(Recipe given, Object[] sides) {
        Recipe input = parted(given);
        int first = inputs.random.nextInt(2);
        int offset = scalars.chance(50) ? 0 : scalars.chance(50) ? 1 : -1;
        List<Recipe> nodes = insides(input);
        for (int side = 0; side < 2 && scalars.chance(85); side++) {
            Object from = sides[(first + side) % 2];
            Object to = sides[(first + side + 1) % 2];
            List<Recipe> fitting = new ArrayList<>();
            for (Recipe node : nodes) {
                if (gives(node, from)) fitting.add(node);
            }
            Recipe node = fitting.isEmpty() ? null : scalars.pick(fitting);
            Recipe changed = node == null ? null : giving(node, from, to, offset);
            if (changed != null) return input.replaced(node, changed);
        }
        nodes.removeIf(node -> !isIntegral(node.detail));
        if (nodes.isEmpty() || !isIntegral(sides[0]) || !isIntegral(sides[1])) return varied(input);
        Recipe node = scalars.pick(nodes);
        long gap = whole(sides[first]) - whole(sides[1 - first]);
        long step = scalars.chance(70) ? gap + offset : gap / (2 + inputs.random.nextInt(9));
        return input.replaced(node, number(node, whole(node.detail) + step));
    }

    private static boolean isIntegral(Object value) {
        return value != null && Types.isNumber(Types.unboxed(value.getClass()))
                && !Types.isReal(Types.unboxed(value.getClass()));
    }

    private static long whole(Object value) {
        return Types.number(value).longValue();
    }

    private static Recipe number(Recipe leaf, Number value) {
        if (leaf.detail instanceof BigDecimal) return Recipe.of(leaf.wanted, new BigDecimal(value.toString()));
        return Recipe.of(leaf.wanted, Types.cast(value, Types.unboxed(leaf.detail.getClass())));
    }

    /** As itself, as its size, as one of its letters, or as its scale. */
    private static boolean gives(Recipe node, Object value) {
        Object own = node.detail;
        if (own instanceof BigDecimal && value instanceof BigDecimal)
            return ((BigDecimal) own).compareTo((BigDecimal) value) == 0;
        if (own instanceof Number && (value instanceof Double || value instanceof Float)) {
            return ((Number) own).doubleValue() == ((Number) value).doubleValue();
        }
        if (!isIntegral(value)) return node.kind == Kind.VALUE && java.util.Objects.equals(own, value);
        long number = whole(value);
        if (own instanceof String)
            return ((String) own).length() == number || number > 0 && ((String) own).indexOf((int) number) >= 0;
        if (own instanceof BigDecimal) return ((BigDecimal) own).scale() == number;
        return isIntegral(own) ? whole(own) == number
                               : node.items().size() == number && (number > 0 || node.kind == Kind.ARRAY);
    }

    /** Null if it cannot. */
    private Recipe giving(Recipe node, Object from, Object to, int offset) {
        Object own = node.detail;
        if (own instanceof Number && (to instanceof Double || to instanceof Float)) {
            double real = ((Number) to).doubleValue();
            double near = offset == 0       ? real
                    : own instanceof Float  ? Math.nextAfter((float) real, offset / 0.0)
                    : own instanceof Double ? Math.nextAfter(real, offset / 0.0)
                                            : real + offset;
            return Double.isFinite(real) ? number(node, near) : null;
        }
        if (!isIntegral(from) || !isIntegral(to)) {
            boolean fits = to == null ? !Types.erased(node.wanted).isPrimitive()
                                      : Types.erased(node.wanted).isInstance(to) && source.literal(to) != null;
            if (fits && to instanceof BigDecimal)
                return Recipe.of(node.wanted, ((BigDecimal) to).add(BigDecimal.valueOf(offset, 2)));
            return fits ? Recipe.of(node.wanted, to instanceof String ? ((String) to).intern() : to) : null;
        }
        long wanted = whole(to) + offset;
        if (isIntegral(own)) return number(node, wanted);
        if (own instanceof BigDecimal) {
            return Math.abs(wanted) > 64
                    ? null
                    : Recipe.of(node.wanted, ((BigDecimal) own).setScale((int) wanted, java.math.RoundingMode.UP));
        }
        if (wanted < 0) return null;
        if (own instanceof String) return text(node, whole(from), wanted);
        List<Recipe> items = node.items();
        if (wanted > MOST_ITEMS) return null;
        if (items.isEmpty() && wanted > 0) items.add(inputs.anotherItem(node, new ArrayList<>()));
        while (items.size() > wanted) items.remove(items.size() - 1);
        while (items.size() < wanted) items.add(numbered(items.get(items.size() - 1).copy()));
        return node.withItems(items);
    }

    /** So that a set or a map grows by it. */
    private static Recipe numbered(Recipe item) {
        Recipe leaf = item.nodes().get(0);
        if (isIntegral(leaf.detail)) return item.replaced(leaf, number(leaf, whole(leaf.detail) + 1));
        return leaf.detail instanceof String ? item.replaced(leaf, Recipe.of(leaf.wanted, (leaf.detail + "a").intern()))
                                             : item;
    }

    private static Recipe text(Recipe node, long from, long wanted) {
        StringBuilder text = new StringBuilder((String) node.detail);
        if (text.length() != from) {
            text.setCharAt(text.toString().indexOf((int) from), (char) wanted);
        } else if (wanted <= LONGEST_TEXT) {
            while (text.length() < wanted) text.append(text.length() == 0 ? 'a' : text.charAt(text.length() - 1));
            text.setLength((int) wanted);
        }
        return Recipe.of(node.wanted, text.toString().intern());
    }

    /** With an item or a step less, a call on an object in place of the object, or a plainer value. */
    Recipe simpler(Recipe input) {
        List<Recipe[]> choices = new ArrayList<>();
        for (Recipe node : insides(input)) {
            List<Recipe> items = node.items();
            if (!items.isEmpty()) {
                choices.add(new Recipe[] {node, node.withItems(new ArrayList<>())});
                items.remove(inputs.random.nextInt(items.size()));
                choices.add(new Recipe[] {node, node.withItems(items)});
            }
            for (Recipe part : node.parts) {
                if (node.kind == Kind.CALL && node.type().isAssignableFrom(part.type()))
                    choices.add(new Recipe[] {node, part});
            }
            if (isIntegral(node.detail) && !(node.detail instanceof Character) && whole(node.detail) / 4 != 0) {
                choices.add(new Recipe[] {node, number(node, inputs.random.nextInt(3))});
            }
            if (node.detail instanceof String && ((String) node.detail).length() > 3)
                choices.add(new Recipe[] {node, Recipe.of(node.wanted, "a")});
        }
        if (choices.isEmpty()) return input;
        Recipe[] choice = scalars.pick(choices);
        return input.replaced(choice[0], choice[1]);
    }
}
