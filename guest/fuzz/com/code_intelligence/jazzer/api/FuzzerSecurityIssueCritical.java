package com.code_intelligence.jazzer.api;

/** Thrown by a target to report a finding. To cupper it is an exception like any other. */
@SuppressWarnings("serial")
public class FuzzerSecurityIssueCritical extends RuntimeException {
    public FuzzerSecurityIssueCritical() {}

    public FuzzerSecurityIssueCritical(String message) {
        super(message);
    }

    public FuzzerSecurityIssueCritical(String message, Throwable cause) {
        super(message, cause);
    }

    public FuzzerSecurityIssueCritical(Throwable cause) {
        super(cause);
    }
}
