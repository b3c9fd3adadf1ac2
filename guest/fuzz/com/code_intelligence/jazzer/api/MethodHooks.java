package com.code_intelligence.jazzer.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Holds repeated {@link MethodHook}s. */
@Retention(RetentionPolicy.RUNTIME)
public @interface MethodHooks {
    MethodHook[] value();
}
