package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Function2<A, B, R> {
    R apply(A a, B b);
}
