package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Calls a method or constructor for reflection, without generated classes or method handles. */
final class VmCallAccessor implements MethodAccessor, ConstructorAccessor {
    private static final int ENUM = 0x4000;

    private final Executable target;

    /** What a constructor makes; for serialization, a subclass of its own class. */
    private final Class<?> made;

    private VmCallAccessor(Executable target, Class<?> made) {
        this.target = target;
        this.made = made;
    }

    static MethodAccessor forMethod(Method method) {
        return new VmCallAccessor(method, null);
    }

    static ConstructorAccessor forConstructor(Constructor<?> constructor) {
        if ((constructor.getDeclaringClass().getModifiers() & ENUM) != 0) {
            throw new IllegalArgumentException("Cannot reflectively create enum objects");
        }
        return new VmCallAccessor(constructor, constructor.getDeclaringClass());
    }

    static Constructor<?> forSerialization(ReflectionFactory factory, Class<?> made, Constructor<?> constructor) {
        if (!constructor.getDeclaringClass().isAssignableFrom(made)) {
            throw new UnsupportedOperationException(constructor + " not a superclass of " + made.getName());
        }
        return withAccessor(constructor, new VmCallAccessor(constructor, made));
    }

    /** Later JDKs pass the caller, which the machine finds on the stack instead. */
    public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
        return invoke(receiver, arguments);
    }

    @Override
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        Class<?> owner = target.getDeclaringClass();
        VmReflection.initialise(owner);
        if (!Modifier.isStatic(target.getModifiers()) && !owner.isAssignableFrom(receiver.getClass())) {
            throw new IllegalArgumentException(VmReflection.namesWrongReceiver()
                    ? "object of type " + receiver.getClass().getName() + " is not an instance of " + owner.getName()
                    : "object is not an instance of declaring class");
        }
        return call(receiver, arguments, VmReflection.letter(((Method) target).getReturnType()));
    }

    @Override
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        if (Modifier.isAbstract(made.getModifiers()) || made == Class.class) {
            throw new InstantiationException(made == Class.class ? "Can not instantiate java.lang.Class" : null);
        }
        Object instance = Unsafe.getUnsafe().allocateInstance(made);
        call(instance, arguments, 'V');
        return instance;
    }

    private Object call(Object receiver, Object[] arguments, char result) throws InvocationTargetException {
        Class<?>[] types = parameterTypes(target);
        int count = arguments == null ? 0 : arguments.length;
        if (count != types.length) {
            throw new IllegalArgumentException("wrong number of arguments"
                    + (VmReflection.hasNewWording() ? ": " + count + " expected: " + types.length : ""));
        }
        Object[] references = new Object[count];
        long[] bits = new long[count];
        for (int i = 0; i < count; i++) {
            Object argument = arguments[i];
            char letter = VmReflection.letter(types[i]);
            if (letter != 'L') {
                bits[i] = primitive(argument, letter);
            } else if (argument == null || types[i].isInstance(argument)) {
                references[i] = argument;
            } else {
                throw new IllegalArgumentException("argument type mismatch");
            }
        }
        try {
            switch (result) {
                case 'V':
                    callForVoid(target, receiver, references, bits);
                    return null;
                case 'L': return callForReference(target, receiver, references, bits);
                case 'J': return callForLong(target, receiver, references, bits);
                case 'F': return callForFloat(target, receiver, references, bits);
                case 'D': return callForDouble(target, receiver, references, bits);
                default: return VmReflection.box(callForInt(target, receiver, references, bits), result);
            }
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    private static long primitive(Object box, char wanted) {
        if (box == null) {
            throw VmReflection.hasNewWording()
                    ? new IllegalArgumentException(new NullPointerException())
                    : new IllegalArgumentException();
        }
        char given = VmReflection.letterOfBox(box);
        if (!VmReflection.widens(given, wanted)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return VmReflection.widen(VmReflection.unbox(box, given), given, wanted);
    }

    private static native void callForVoid(Executable target, Object receiver, Object[] references, long[] bits);

    private static native Object callForReference(Executable target, Object receiver, Object[] references, long[] bits);

    private static native int callForInt(Executable target, Object receiver, Object[] references, long[] bits);

    private static native long callForLong(Executable target, Object receiver, Object[] references, long[] bits);

    private static native float callForFloat(Executable target, Object receiver, Object[] references, long[] bits);

    private static native double callForDouble(Executable target, Object receiver, Object[] references, long[] bits);

    /** Not a copy. */
    private static native Class<?>[] parameterTypes(Executable target);

    /** An accessible copy. */
    private static native Constructor<?> withAccessor(Constructor<?> constructor, ConstructorAccessor accessor);
}
