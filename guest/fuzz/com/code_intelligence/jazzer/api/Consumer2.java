package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Consumer2<A, B> {
    void accept(A a, B b);
}
