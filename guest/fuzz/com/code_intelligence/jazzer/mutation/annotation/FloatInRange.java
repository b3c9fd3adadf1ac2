package com.code_intelligence.jazzer.mutation.annotation;

import com.code_intelligence.jazzer.mutation.utils.PropertyConstraint;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds a float. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface FloatInRange {
    float min() default Float.NEGATIVE_INFINITY;

    float max() default Float.POSITIVE_INFINITY;

    boolean allowNaN() default true;

    String constraint() default PropertyConstraint.DECLARATION;
}
