package cupper.method;

import java.lang.reflect.Array;

/** An array. With no shape for its elements, it is empty. */
final class ArrayShape extends Shape {
    ArrayShape(Kind kind, Shape... element) {
        super(kind, element);
    }

    @Override
    Object build() throws Throwable {
        int length = parts.length == 0 ? 0 : drawLength();
        Object array = Array.newInstance(kind.raw.getComponentType(), length);
        for (int i = 0; i < length; i++) store(array, i, parts[0].draw());
        return array;
    }

    private static void store(Object array, int index, Object value) {
        if (array instanceof boolean[]) ((boolean[]) array)[index] = (Boolean) value;
        else if (array instanceof byte[]) ((byte[]) array)[index] = (Byte) value;
        else if (array instanceof char[]) ((char[]) array)[index] = (Character) value;
        else if (array instanceof short[]) ((short[]) array)[index] = (Short) value;
        else if (array instanceof int[]) ((int[]) array)[index] = (Integer) value;
        else if (array instanceof long[]) ((long[]) array)[index] = (Long) value;
        else if (array instanceof float[]) ((float[]) array)[index] = (Float) value;
        else if (array instanceof double[]) ((double[]) array)[index] = (Double) value;
        else ((Object[]) array)[index] = value;
    }

    @Override
    String source(Dialect dialect) {
        Class<?> component = kind.raw.getComponentType();
        if (component.isPrimitive()) return Script.primitives(Scalar.descriptorOf(component));
        String elements = " {" + (parts.length == 0 ? "" : Script.repeated(Script.VALUE, ", ")) + "}";
        return dialect.canName(component) ? "new " + dialect.name(kind.raw) + elements
                : "array(" + Dialect.quote(kind.raw.getName()) + ", new Object[]" + elements + ")";
    }

    @Override
    String summary() {
        return parts.length == 0 ? "empty where its elements would be too deep" : null;
    }

    @Override
    String layout() {
        return parts.length == 0 ? "" : "[" + super.layout() + "]";
    }
}
