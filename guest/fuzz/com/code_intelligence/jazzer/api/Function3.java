package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Function3<A, B, C, R> {
    R apply(A a, B b, C c);
}
