package jdk.internal.loader;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** What the JDK's loaders would have noted when they defined a class. An origin is a module, a folder or a jar. */
final class VmOrigins {
    private VmOrigins() {}

    static void makeDomain(Object[] box, Class<?> type, String origin) throws IOException {
        URL location = origin.startsWith("/") ? location(origin) : URI.create("jrt:/" + origin).toURL();
        CodeSource source = new CodeSource(location, (CodeSigner[]) null);
        box[0] = new ProtectionDomain(source, new Permissions(), type.getClassLoader(), null);
    }

    static void definePackage(Object[] box, Class<?> type, String origin) throws IOException {
        BuiltinClassLoader loader = (BuiltinClassLoader) type.getClassLoader();
        if (new File(origin).isFile() && loader.getDefinedPackage(type.getPackageName()) == null) {
            try (JarFile jar = new JarFile(origin, false)) {
                Manifest manifest = jar.getManifest();
                if (manifest != null) {
                    loader.defineOrCheckPackage(type.getPackageName(), manifest, location(origin));
                }
            }
        }
        box[0] = type;
    }

    private static URL location(String path) throws IOException {
        return new File(path).getCanonicalFile().toURI().toURL();
    }
}
