package com.code_intelligence.jazzer.api;

import cupper.api.Hooks;
import java.nio.file.Path;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Settings for detectors that only Jazzer has. */
public final class BugDetectors {
    private static final SilentCloseable NOTHING_TO_UNDO = () -> {};

    private BugDetectors() {}

    public static SilentCloseable allowNetworkConnections() {
        return NOTHING_TO_UNDO;
    }

    public static SilentCloseable allowNetworkConnections(BiPredicate<String, Integer> isPermitted) {
        return NOTHING_TO_UNDO;
    }

    /** This and the next say which paths are findings, so a search that ignores them proves nothing. */
    public static SilentCloseable setFilePathTraversalTarget(Supplier<Path> target) {
        Hooks.incomplete("unsupported: Jazzer's BugDetectors.setFilePathTraversalTarget");
        return NOTHING_TO_UNDO;
    }

    public static SilentCloseable setFilePathTraversalAllowPath(Predicate<Path> isPermitted) {
        Hooks.incomplete("unsupported: Jazzer's BugDetectors.setFilePathTraversalAllowPath");
        return NOTHING_TO_UNDO;
    }
}
