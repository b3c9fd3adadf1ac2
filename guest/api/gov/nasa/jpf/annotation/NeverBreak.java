package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Promises that accesses to a field need no scheduling point. cupper schedules them all the same. */
@Retention(RetentionPolicy.RUNTIME)
public @interface NeverBreak {}
