package com.code_intelligence.jazzer.junit;

/** Whether the test's instance and its methods for before and after each test serve all inputs, or one each. */
public enum Lifecycle {
    PER_TEST,
    PER_EXECUTION
}
