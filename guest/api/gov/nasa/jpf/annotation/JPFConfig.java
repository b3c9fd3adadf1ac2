package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Settings for a JPF run whose target is this class. They win over all others. */
@Retention(RetentionPolicy.CLASS)
public @interface JPFConfig {
    /** Each is "key=value". */
    String[] value();
}
