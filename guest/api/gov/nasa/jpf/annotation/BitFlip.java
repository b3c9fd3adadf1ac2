package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a value for JPF's BitFlipListener. Here it only lets such code compile; use Verify.getBitFlip. */
@Retention(RetentionPolicy.RUNTIME)
public @interface BitFlip {
    int value() default 1;
}
