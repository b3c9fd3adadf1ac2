package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Function5<A, B, C, D, E, R> {
    R apply(A a, B b, C c, D d, E e);
}
