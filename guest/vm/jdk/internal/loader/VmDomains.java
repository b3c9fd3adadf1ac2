package jdk.internal.loader;

import java.io.FilePermission;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;

/**
 * The protection domains that the JDK's loaders give to their classes. Nothing here may ask the security manager,
 * since that would ask for a domain in turn.
 */
final class VmDomains {
    static {
        // The initialisers of the classes that this needs do ask it.
        try {
            make(null, "/", false);
            make(null, "java.sql", false);
        } catch (MalformedURLException | URISyntaxException impossible) {
            throw new InternalError(impossible);
        }
    }

    private VmDomains() {}

    /** An origin is the name of a module of the JDK, or a real path, which for a folder ends in a slash. */
    static void complete(ProtectionDomain blank, ClassLoader loader, String origin, boolean mayExit)
            throws MalformedURLException, URISyntaxException {
        copy(make(loader, origin, mayExit), blank);
    }

    private static ProtectionDomain make(ClassLoader loader, String origin, boolean mayExit)
            throws MalformedURLException, URISyntaxException {
        boolean isFile = origin.startsWith("/");
        URL location = new URI(isFile ? "file" : "jrt", null, isFile ? origin : "/" + origin, null).toURL();
        Permissions permissions = new Permissions();
        permissions.add(isFile ? new FilePermission(origin.endsWith("/") ? origin + "-" : origin, "read")
                : new RuntimePermission("accessSystemModules"));
        if (mayExit) {
            permissions.add(new RuntimePermission("exitVM"));
        }
        return new ProtectionDomain(new CodeSource(location, (CodeSigner[]) null), permissions, loader, null);
    }

    private static native void copy(ProtectionDomain from, ProtectionDomain to);
}
