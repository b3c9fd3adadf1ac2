package java.lang.invoke;

/** Resolves the call sites and constants that need method handles (JVMS 5.4.3.5 and 5.4.3.6), into their boxes. */
final class VmLinkage {
    /** Places in the result of {@link #parts}. */
    private static final int TAG = 0, FIRST = 1, SECOND = 2, REFERENCE_KIND = 3;

    private static final int INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, METHOD_HANDLE = 15,
            METHOD_TYPE = 16;

    private VmLinkage() {}

    static void linkMethod(Object box, Class<?> caller, Class<?> owner, String name, String descriptor) {
        Object[] appendix = new Object[1];
        MemberName target = MethodHandleNatives.linkMethod(caller, MethodHandleInfo.REF_invokeVirtual, owner, name,
                methodType(caller, descriptor), appendix);
        publish(box, new Object[] {target, appendix[0]});
    }

    static void linkCallSite(Object box, Class<?> caller, int index) {
        try {
            int[] indices = bootstrapIndices(caller, index);
            MethodHandle bootstrap = (MethodHandle) constant(caller, indices[0]);
            MethodType type = methodType(caller, descriptor(caller, index));
            Object[] appendix = new Object[1];
            MemberName target = MethodHandleNatives.linkCallSiteImpl(caller, bootstrap, name(caller, index), type,
                    arguments(caller, indices), appendix);
            publish(box, new Object[] {target, appendix[0]});
        } catch (LinkageError failure) {
            publish(box, failure);
        }
    }

    static void linkConstant(Object box, Class<?> caller, int index) {
        try {
            publish(box, new Object[] {resolve(caller, index)});
        } catch (LinkageError failure) {
            publish(box, failure);
        }
    }

    private static Object resolve(Class<?> caller, int index) {
        int[] parts = parts(caller, index);
        if (parts[TAG] == METHOD_TYPE) {
            return methodType(caller, text(caller, index));
        }
        if (parts[TAG] == METHOD_HANDLE) {
            int member = parts[FIRST];
            Class<?> owner = classAt(caller, parts(caller, member)[FIRST]);
            String descriptor = descriptor(caller, member);
            Object type = descriptor.charAt(0) == '(' ? methodType(caller, descriptor) : valueType(caller, descriptor);
            return MethodHandleNatives.linkMethodHandleConstant(caller, parts[REFERENCE_KIND], owner, name(caller, member), type);
        }
        int[] indices = bootstrapIndices(caller, index);
        MethodHandle bootstrap = (MethodHandle) constant(caller, indices[0]);
        return MethodHandleNatives.linkDynamicConstantImpl(caller, bootstrap, name(caller, index),
                valueType(caller, descriptor(caller, index)), arguments(caller, indices));
    }

    private static Object[] arguments(Class<?> caller, int[] indices) {
        Object[] arguments = new Object[indices.length - 1];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = constant(caller, indices[i + 1]);
        }
        return arguments;
    }

    private static Object constant(Class<?> caller, int index) {
        switch (parts(caller, index)[TAG]) {
            case INTEGER: return (int) bits(caller, index);
            case FLOAT: return Float.intBitsToFloat((int) bits(caller, index));
            case LONG: return bits(caller, index);
            case DOUBLE: return Double.longBitsToDouble(bits(caller, index));
            case CLASS: return classAt(caller, index);
            case STRING: return text(caller, index);
            default: return linkedConstant(caller, index);
        }
    }

    private static MethodType methodType(Class<?> caller, String descriptor) {
        return MethodHandleNatives.findMethodHandleType(valueType(caller, descriptor), parameterTypes(caller, descriptor));
    }

    private static String name(Class<?> caller, int index) {
        return text(caller, parts(caller, parts(caller, index)[SECOND])[FIRST]);
    }

    private static String descriptor(Class<?> caller, int index) {
        return text(caller, parts(caller, parts(caller, index)[SECOND])[SECOND]);
    }

    /** The machine copies this for each invokedynamic instruction, with that instruction's descriptor. */
    private static native void callDynamic();

    /** The first outcome stays. */
    private static native void publish(Object box, Object outcome);

    private static native int[] parts(Class<?> caller, int index);

    private static native long bits(Class<?> caller, int index);

    private static native String text(Class<?> caller, int index);

    private static native Class<?> classAt(Class<?> caller, int index);

    private static native Object linkedConstant(Class<?> caller, int index);

    /** Of the bootstrap method, and then of its arguments. */
    private static native int[] bootstrapIndices(Class<?> caller, int index);

    private static native Class<?>[] parameterTypes(Class<?> caller, String descriptor);

    /** A field's type, or a method's result. */
    private static native Class<?> valueType(Class<?> caller, String descriptor);
}
