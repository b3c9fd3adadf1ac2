package com.code_intelligence.jazzer.api;

import cupper.api.Hooks;

/** Jazzer's way of making any object from bytes, which cupper lacks. A path that needs it ends as incomplete. */
@SuppressWarnings("overloads")
public final class Autofuzz {
    private Autofuzz() {}

    private static UnsupportedOperationException unsupported() {
        Hooks.unsupported("Jazzer's Autofuzz");
        return new UnsupportedOperationException("Autofuzz needs Jazzer");
    }

    public static <T> T consume(FuzzedDataProvider data, Class<T> type) {
        throw unsupported();
    }

    public static <A, R> R autofuzz(FuzzedDataProvider data, Function1<A, R> target) {
        throw unsupported();
    }

    public static <A> void autofuzz(FuzzedDataProvider data, Consumer1<A> target) {
        throw unsupported();
    }

    public static <A, B, R> R autofuzz(FuzzedDataProvider data, Function2<A, B, R> target) {
        throw unsupported();
    }

    public static <A, B> void autofuzz(FuzzedDataProvider data, Consumer2<A, B> target) {
        throw unsupported();
    }

    public static <A, B, C, R> R autofuzz(FuzzedDataProvider data, Function3<A, B, C, R> target) {
        throw unsupported();
    }

    public static <A, B, C> void autofuzz(FuzzedDataProvider data, Consumer3<A, B, C> target) {
        throw unsupported();
    }

    public static <A, B, C, D, R> R autofuzz(FuzzedDataProvider data, Function4<A, B, C, D, R> target) {
        throw unsupported();
    }

    public static <A, B, C, D> void autofuzz(FuzzedDataProvider data, Consumer4<A, B, C, D> target) {
        throw unsupported();
    }

    public static <A, B, C, D, E, R> R autofuzz(FuzzedDataProvider data, Function5<A, B, C, D, E, R> target) {
        throw unsupported();
    }

    public static <A, B, C, D, E> void autofuzz(FuzzedDataProvider data, Consumer5<A, B, C, D, E> target) {
        throw unsupported();
    }
}
