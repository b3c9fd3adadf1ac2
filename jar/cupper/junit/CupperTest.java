package cupper.junit;

import cupper.junit.bridge.Guard;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Has cupper check a test under every thread schedule, instead of running it once. On a method it also stands for
 * {@link Test}. On a class it covers all its tests, and those of its subclasses and nested classes.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE, ElementType.ANNOTATION_TYPE})
@Test
@ExtendWith(Guard.class)
public @interface CupperTest {
    /** The time limit of each test. With 0 it is the class's, else the property {@code cupper.seconds}, else 10. */
    double seconds() default 0;

    /** Whether the test fails if a limit cuts its search off. */
    boolean proof() default false;

    /** Further options of {@code cupper check}, one word each, as in <code>{"--timeouts", "any"}</code>. */
    String[] options() default {};
}
