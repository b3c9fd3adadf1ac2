package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Consumer5<A, B, C, D, E> {
    void accept(A a, B b, C c, D d, E e);
}
