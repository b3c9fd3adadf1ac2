package gov.nasa.jpf.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Leaves a field out of state matching: states that differ only there count as one. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface FilterField {
    /** A setting that must be true for the filter to apply; empty for always. */
    String condition() default "";

    /** Applies the filter when the condition is false instead. */
    boolean invert() default false;
}
