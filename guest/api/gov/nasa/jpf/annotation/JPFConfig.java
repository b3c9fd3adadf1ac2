package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Settings that apply once the class is loaded. */
@Retention(RetentionPolicy.CLASS)
public @interface JPFConfig {
    /** Each is "key=value". */
    String[] value();
}
