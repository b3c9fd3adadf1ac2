package com.code_intelligence.jazzer.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a fuzz target in a JUnit class. Its two limits are for Jazzer; cupper has options for those. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface FuzzTest {
    String maxDuration() default "5m";

    long maxExecutions() default 0;

    Lifecycle lifecycle() default Lifecycle.PER_TEST;
}
