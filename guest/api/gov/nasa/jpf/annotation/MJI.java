package gov.nasa.jpf.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a native peer method. Here it only lets such code compile; natives come from plug-ins. */
@Retention(RetentionPolicy.RUNTIME)
public @interface MJI {
    boolean noOrphanWarning() default false;
}
