package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Function4<A, B, C, D, R> {
    R apply(A a, B b, C c, D d);
}
