package cupper.fuzz;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Finds annotations as JUnit does, through those that are composed of others. It needs none of JUnit's classes. */
final class Marks {
    private Marks() {}

    /** The first one with a name that is wanted, or null. It does not look into those that are ignored. */
    static Annotation find(AnnotatedElement element, Predicate<String> isWanted, Predicate<String> isIgnored) {
        return find(element, isWanted, isIgnored, new HashSet<>());
    }

    static Annotation find(AnnotatedElement element, String name) {
        return find(element, name::equals, other -> false);
    }

    private static Annotation find(
            AnnotatedElement element, Predicate<String> isWanted, Predicate<String> isIgnored, Set<String> seen) {
        for (Annotation annotation : element.getAnnotations()) {
            String name = annotation.annotationType().getName();
            if (isWanted.test(name)) return annotation;
            if (name.startsWith("java.") || isIgnored.test(name) || !seen.add(name)) continue;
            Annotation found = find(annotation.annotationType(), isWanted, isIgnored, seen);
            if (found != null) return found;
        }
        return null;
    }
}
