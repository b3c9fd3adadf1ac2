package com.code_intelligence.jazzer.api;

import cupper.fuzz.Driver;

/** A target's calls to its fuzzer. The hints for Jazzer's search have no effect on the target, and none on cupper. */
public final class Jazzer {
    public static final int DEFAULT_NUM_COUNTERS = 1024;

    /** The same in every run, so that a crash can be repeated. */
    public static final int SEED = Integer.parseUnsignedInt(System.getProperty("jazzer.internal.seed", "0"));

    private Jazzer() {}

    /** The finding counts even if the target catches it. */
    public static void reportFindingFromHook(Throwable finding) {
        Driver.report(finding);
    }

    /** By the time that any of its code runs, the target is ready. */
    public static void onFuzzTargetReady(Runnable callback) {
        callback.run();
    }

    public static void guideTowardsEquality(String current, String wanted, int id) {}

    public static void guideTowardsEquality(byte[] current, byte[] wanted, int id) {}

    public static void guideTowardsContainment(String text, String wanted, int id) {}

    public static void exploreState(byte state) {}

    public static void exploreState(byte state, int id) {}

    public static void maximize(long value, long least, long most) {}

    public static void maximize(long value, long least, long most, int counters) {}

    public static void maximize(long value, long least, long most, int counters, int id) {}

    public static void minimize(long value, long least, long most) {}

    public static void minimize(long value, long least, long most, int counters) {}

    public static void minimize(long value, long least, long most, int counters, int id) {}
}
