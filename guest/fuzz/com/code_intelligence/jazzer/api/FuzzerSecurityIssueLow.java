package com.code_intelligence.jazzer.api;

/** Thrown by a target to report a finding. To cupper it is an exception like any other. */
@SuppressWarnings("serial")
public class FuzzerSecurityIssueLow extends RuntimeException {
    public FuzzerSecurityIssueLow() {}

    public FuzzerSecurityIssueLow(String message) {
        super(message);
    }

    public FuzzerSecurityIssueLow(String message, Throwable cause) {
        super(message, cause);
    }

    public FuzzerSecurityIssueLow(Throwable cause) {
        super(cause);
    }
}
