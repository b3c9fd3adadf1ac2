package com.code_intelligence.jazzer.api;

import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Has Jazzer intercept calls. cupper does not, and knows this only to say so. */
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(MethodHooks.class)
public @interface MethodHook {
    HookType type();

    String targetClassName();

    String targetMethod();

    String targetMethodDescriptor() default "";

    String[] additionalClassesToHook() default {};
}
