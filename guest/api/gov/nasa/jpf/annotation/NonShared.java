package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a class whose instances only one thread should use. It has no effect: cupper lacks JPF's listener. */
@Retention(RetentionPolicy.RUNTIME)
public @interface NonShared {}
