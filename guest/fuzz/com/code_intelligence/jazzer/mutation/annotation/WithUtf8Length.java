package com.code_intelligence.jazzer.mutation.annotation;

import com.code_intelligence.jazzer.mutation.utils.PropertyConstraint;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds a string's length in UTF-8. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface WithUtf8Length {
    int min() default 0;

    int max() default 1000;

    String constraint() default PropertyConstraint.DECLARATION;
}
