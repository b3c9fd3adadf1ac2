package com.code_intelligence.jazzer.api;

/** Thrown by a target to report a finding. To cupper it is an exception like any other. */
@SuppressWarnings("serial")
public class FuzzerSecurityIssueMedium extends RuntimeException {
    public FuzzerSecurityIssueMedium() {}

    public FuzzerSecurityIssueMedium(String message) {
        super(message);
    }

    public FuzzerSecurityIssueMedium(String message, Throwable cause) {
        super(message, cause);
    }

    public FuzzerSecurityIssueMedium(Throwable cause) {
        super(cause);
    }
}
