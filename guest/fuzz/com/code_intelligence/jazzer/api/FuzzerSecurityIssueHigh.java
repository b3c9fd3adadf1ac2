package com.code_intelligence.jazzer.api;

/** Thrown by a target to report a finding. To cupper it is an exception like any other. */
@SuppressWarnings("serial")
public class FuzzerSecurityIssueHigh extends RuntimeException {
    public FuzzerSecurityIssueHigh() {}

    public FuzzerSecurityIssueHigh(String message) {
        super(message);
    }

    public FuzzerSecurityIssueHigh(String message, Throwable cause) {
        super(message, cause);
    }

    public FuzzerSecurityIssueHigh(Throwable cause) {
        super(cause);
    }
}
