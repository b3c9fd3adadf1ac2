package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Consumer3<A, B, C> {
    void accept(A a, B b, C c);
}
