package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Has BitFlipListener try an integer parameter with each set of so many bits inverted. */
@Retention(RetentionPolicy.RUNTIME)
public @interface BitFlip {
    int value() default 1;
}
