package com.code_intelligence.jazzer.api;

/** A resource whose closing throws no checked exception. */
public interface SilentCloseable extends AutoCloseable {
    @Override
    void close();
}
