package com.code_intelligence.jazzer.api;

/** When a {@link MethodHook} runs. */
public enum HookType {
    BEFORE,
    REPLACE,
    AFTER
}
