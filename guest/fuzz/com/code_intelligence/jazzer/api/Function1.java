package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Function1<A, R> {
    R apply(A a);
}
