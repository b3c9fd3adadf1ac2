package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Consumer4<A, B, C, D> {
    void accept(A a, B b, C c, D d);
}
