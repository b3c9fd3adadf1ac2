package jdk.internal.loader;

import jdk.internal.misc.Unsafe;

/** Gives the application loader this run's class path, when Java code first looks for a resource on it. */
final class VmClassPath {
    private VmClassPath() {}

    static void install(BuiltinClassLoader loader, String path) {
        Unsafe unsafe = Unsafe.getUnsafe();
        unsafe.putReferenceVolatile(loader, unsafe.objectFieldOffset(BuiltinClassLoader.class, "ucp"),
                new URLClassPath(path, false));
    }
}
