package com.code_intelligence.jazzer.api;

/** A parameter of {@link Autofuzz}. */
public interface Consumer1<A> {
    void accept(A a);
}
