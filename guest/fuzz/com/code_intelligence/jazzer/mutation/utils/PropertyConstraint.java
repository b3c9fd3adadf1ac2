package com.code_intelligence.jazzer.mutation.utils;

/** Whether an annotation holds for the type that it stands at, or for all the types within that too. */
public @interface PropertyConstraint {
    String DECLARATION = "JAZZER_PROPERTY_CONSTRAINT_DECLARATION";
    String RECURSIVE = "JAZZER_PROPERTY_CONSTRAINT_RECURSIVE";
}
