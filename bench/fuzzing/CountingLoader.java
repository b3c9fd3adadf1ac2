import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Loads a library with JaCoCo's probes in it, and the target, from the class path, so that it links to that copy. */
final class CountingLoader extends URLClassLoader {
    private final List<JarFile> library = new ArrayList<>();
    private final Map<String, byte[]> counted = new HashMap<>();
    private final RuntimeData probes = new RuntimeData();
    private final Instrumenter instrumenter;

    CountingLoader(List<Path> jars) throws Exception {
        super(new URL[] {Fuel.class.getProtectionDomain().getCodeSource().getLocation()}, getPlatformClassLoader());
        for (Path jar : jars) {
            addURL(jar.toUri().toURL());
            library.add(new JarFile(jar.toFile()));
        }
        LoggerRuntime runtime = new LoggerRuntime();
        runtime.startup(probes);
        instrumenter = new Instrumenter(runtime);
    }

    boolean isCounted(String className) {
        return counted.containsKey(className);
    }

    int coveredBranches() throws IOException {
        ExecutionDataStore executed = new ExecutionDataStore();
        probes.collect(executed, new SessionInfoStore(), false);
        CoverageBuilder coverage = new CoverageBuilder();
        Analyzer analyzer = new Analyzer(executed, coverage);
        for (var loaded : counted.entrySet()) analyzer.analyzeClass(loaded.getValue(), loaded.getKey());
        return coverage.getBundle("").getBranchCounter().getCoveredCount();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Fuel.class.getName())) return Fuel.class;
        for (JarFile jar : library) {
            JarEntry entry = jar.getJarEntry(name.replace('.', '/') + ".class");
            if (entry == null) continue;
            try (InputStream content = jar.getInputStream(entry)) {
                byte[] original = unsealed(content.readAllBytes());
                byte[] code = Fuel.meter(instrumenter.instrument(original, name));
                counted.put(name, original);
                return defineClass(name, code, 0, code.length);
            } catch (IOException unreadable) {
                // An exception would pass for a crash of the library.
                unreadable.printStackTrace();
                System.exit(1);
            }
        }
        return super.findClass(name);
    }

    /** JaCoCo 0.8.6 refuses sealed classes, and an enum whose constants have bodies is one. */
    private static byte[] unsealed(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public void visitPermittedSubclass(String subclass) {}
        }, 0);
        return writer.toByteArray();
    }

    @Override
    public void close() throws IOException {
        for (JarFile jar : library) jar.close();
        super.close();
    }
}
