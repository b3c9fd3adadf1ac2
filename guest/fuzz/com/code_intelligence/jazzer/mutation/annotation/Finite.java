package com.code_intelligence.jazzer.mutation.annotation;

import com.code_intelligence.jazzer.mutation.utils.PropertyConstraint;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The number is neither infinite nor NaN. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface Finite {
    String constraint() default PropertyConstraint.DECLARATION;
}
