package cupper.jcstress;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;

/** Reads jcstress's annotations by name, so that any release of it will do. */
final class Annotations {
    private static final String PACKAGE = "org.openjdk.jcstress.annotations.";

    private Annotations() {}

    /** Null if the element neither has nor inherits it. */
    static Annotation find(AnnotatedElement element, String name) {
        for (Annotation annotation : element.getAnnotations()) {
            if (annotation.annotationType().getName().equals(PACKAGE + name)) {
                return annotation;
            }
        }
        return null;
    }

    static boolean has(AnnotatedElement element, String name) {
        return find(element, name) != null;
    }

    static <T> T value(Annotation annotation, String element, Class<T> type) throws Malformed {
        try {
            return type.cast(annotation.annotationType().getMethod(element).invoke(annotation));
        } catch (ReflectiveOperationException | ClassCastException failure) {
            throw new Malformed("the " + element + " of its @" + annotation.annotationType().getSimpleName()
                    + " cannot be read: " + (failure.getCause() == null ? failure : failure.getCause()));
        }
    }
}
