// mode: run
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** What reflection tells of nesting, sealing, records, generics and annotations, and proxies built on it. */
public class ClassStructure {
    @Retention(RetentionPolicy.RUNTIME) @Repeatable(Tags.class) @interface Tag { String value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Tags { Tag[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface Use { int value() default 1; }
    @Retention(RetentionPolicy.RUNTIME) @Inherited @interface All {
        byte b() default -1; char c() default 'c'; double d() default 1e100; float f() default .5f; long j() default 1L << 50;
        short s() default 3; boolean z() default true; Class<?>[] types() default {int[].class, void.class};
        Thread.State state() default Thread.State.NEW; Tag tag() default @Tag("inner");
    }

    sealed interface Shape permits Circle, Square, Kind {}
    record Circle(@Tag("r") @Use(2) double radius, List<? extends @Use Number> marks) implements Shape {}
    @All(j = 5) static non-sealed class Square implements Shape {}
    enum Kind implements Shape { PLAIN, FANCY { @Override public String toString() { return "*"; } } }
    @Tag("a") @Tag("b") protected class Inner<T extends Comparable<T> & java.io.Serializable> extends @Use(3) Square {
        @Use(4) Map<String, T @Use(5) []> table;
        Inner(@Tag("p") int first) {}
        <E extends Exception> @Use(6) T[] make(@Tag("q") List<? super T> in, int... rest) throws E, java.io.IOException { return null; }
    }
    interface Service { int add(int a, long b); void fail() throws java.io.IOException; default String name() { return "n" + add(1, 2); } }

    static String sorted(Object[] items) { return items == null ? "null" : Stream.of(items).map(String::valueOf).sorted().toList().toString(); }

    public static void main(String[] args) throws Exception {
        class Local {}
        Supplier<Object> lambda = () -> new Object() {};
        for (Class<?> c : List.of(ClassStructure.class, Shape.class, Circle.class, Kind.class, Kind.FANCY.getClass(), Inner.class, Tag.class,
                Local.class, lambda.get().getClass(), Inner[][].class, int.class, void.class, int[].class, Map.Entry.class)) {
            System.out.println(c.toGenericString() + " " + c.getSimpleName() + " " + c.getCanonicalName() + " " + c.getModifiers() + " "
                    + c.getDeclaringClass() + " " + c.getEnclosingClass() + " " + c.getEnclosingMethod() + " " + c.getNestHost());
            System.out.println("  " + c.isMemberClass() + c.isLocalClass() + c.isAnonymousClass() + c.isRecord() + c.isSealed() + c.isEnum()
                    + c.descriptorString() + c.getModule().getName() + c.getPackageName() + c.getSigners());
            System.out.println("  " + sorted(c.getPermittedSubclasses()) + sorted(c.getDeclaredClasses()) + sorted(c.getNestMembers())
                    + sorted(c.getDeclaredFields()) + sorted(c.getDeclaredConstructors()) + sorted(c.getDeclaredMethods())
                    + c.getAnnotatedSuperclass() + sorted(c.getGenericInterfaces()) + sorted(c.getEnumConstants()));
        }
        System.out.println(lambda.getClass().isSynthetic() + " " + lambda.getClass().isHidden() + " " + lambda.getClass().getNestHost()
                + " " + lambda.getClass().getCanonicalName() + sorted(lambda.getClass().getInterfaces()) + lambda.getClass().getDeclaredMethods().length);
        for (RecordComponent part : Circle.class.getRecordComponents()) {
            System.out.println(part + " " + part.getAnnotatedType() + sorted(part.getAnnotations()) + part.getAccessor() + part.getGenericSignature());
        }
        System.out.println(sorted(Circle.class.getDeclaredConstructors()[0].getParameters()));
        All all = Inner.class.getAnnotation(All.class);
        System.out.println(List.of(all.b(), all.c(), all.d(), all.f(), all.j(), all.s(), all.z(), List.of(all.types()), all.state(), all.tag()));
        System.out.println(sorted(Inner.class.getAnnotationsByType(Tag.class)) + all.tag().hashCode() + all.equals(Square.class.getAnnotation(All.class)));
        Method make = Inner.class.getDeclaredMethod("make", List.class, int[].class);
        System.out.println(make.toGenericString() + make.getAnnotatedReturnType() + Arrays.deepToString(make.getParameterAnnotations()));
        System.out.println(Inner.class.getDeclaredField("table").getAnnotatedType() + sorted(Inner.class.getTypeParameters()[0].getBounds()));
        System.out.println(Arrays.deepToString(Inner.class.getDeclaredConstructors()[0].getParameterAnnotations()));
        System.out.println(Runnable.class.getAnnotation(FunctionalInterface.class) + " " + Class.class.getDeclaredFields().length);
        System.out.println(ClassStructure.class.getProtectionDomain().getCodeSource().getLocation().getProtocol() + " " + String.class.getProtectionDomain().getCodeSource());
        System.out.println(String.class.getPackage() + " " + ClassStructure.class.getPackage() + " " + java.sql.Date.class.getClassLoader().getName()
                + " " + java.sql.Date.class.getProtectionDomain().getCodeSource().getLocation() + " " + java.sql.Date.class.getPackage());

        Service service = (Service) Proxy.newProxyInstance(Service.class.getClassLoader(), new Class<?>[] {Service.class, Runnable.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "add" -> (int) arguments[0] + ((Long) arguments[1]).intValue();
                    case "name" -> InvocationHandler.invokeDefault(proxy, method, arguments);
                    case "toString" -> "proxy";
                    case "hashCode" -> "wrong";
                    default -> throw new java.io.IOException(method.getName());
                });
        System.out.println(service.add(2, 3) + service.name() + service + Proxy.isProxyClass(service.getClass()));
        for (java.util.concurrent.Callable<?> call : List.<java.util.concurrent.Callable<?>>of(() -> { service.fail(); return 0; },
                () -> { ((Runnable) service).run(); return 0; }, service::hashCode)) {
            try {
                call.call();
            } catch (Exception e) {
                System.out.println(e + " " + e.getCause());
            }
        }
        Comparator<?> open = (Comparator<?>) Proxy.newProxyInstance(null, new Class<?>[] {Comparator.class}, (p, m, a) -> 4);
        System.out.println(open.compare(null, null) + " " + open.getClass().getModule().isNamed());
        ClassValue<String> names = new ClassValue<>() {
            int count;
            @Override protected String computeValue(Class<?> type) { return type.getSimpleName() + count++; }
        };
        System.out.println(names.get(int.class) + names.get(Local.class) + names.get(int.class));
        names.remove(int.class);
        System.out.println(names.get(int.class));
    }
}
