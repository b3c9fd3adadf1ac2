package java.lang;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.StringTokenizer;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.module.Modules;

/**
 * Starts agents, and passes classes through their transformers. The types of java.lang.instrument are not visible from
 * this module, so an Instrumentation is an Object here. The class has no initialiser, as the machine calls it unasked.
 */
final class VmAgents {
    /** The bits of an Instrumentation's own number. */
    private static final int RETRANSFORMS = 1, REDEFINES = 2, SETS_PREFIXES = 4;

    /** What {@link #start} gives, as the attach protocol numbers it. */
    static final int STARTED = 0, BAD_JAR = 100, FAILED = 102;

    private static volatile Object[] agents;
    private static int listeningCount;

    private VmAgents() {}

    /** Runs in place of {@code main} if there is an agent, since the main class must not be loaded before it. */
    static void launch(String[] arguments) throws Throwable {
        for (String agent : launchAgents()) {
            if (start(agent, "Premain-Class", "loadClassAndCallPremain") == BAD_JAR) {
                rejectLaunch(agent);
            }
        }
        if (ownJar() != null) {
            start(ownJar(), "", "Launcher-Agent-Class", "loadClassAndCallAgentmain");
        }
        int[] entry = new int[2];
        VmThreads.runMain(findMain(entry), entry[0], entry[1], arguments, new String[0]);
    }

    /** The agent is "jar" or "jar=options". */
    static int start(String agent, String key, String starter) throws Throwable {
        int mark = agent.indexOf('=');
        return mark < 0 ? start(agent, null, key, starter)
                : start(agent.substring(0, mark), agent.substring(mark + 1), key, starter);
    }

    private static int start(String path, String options, String key, String starter) throws Throwable {
        File file = new File(path).getAbsoluteFile();
        long jar = open(file);
        String name = jar == 0 ? null : attribute(jar, key);
        if (name == null) {
            return BAD_JAR;
        }
        for (File entry : entries(file, attribute(jar, "Boot-Class-Path"))) {
            add(entry, true);
        }
        add(file, false);
        int abilities = ability(jar, "Can-Retransform-Classes", RETRANSFORMS)
                | ability(jar, "Can-Redefine-Classes", REDEFINES)
                | ability(jar, "Can-Set-Native-Method-Prefix", SETS_PREFIXES);
        Object agent = jdk.internal.misc.Unsafe.getUnsafe()
                .allocateInstance(Class.forName("sun.instrument.InstrumentationImpl", true, null));
        construct(agent, abilities, (abilities & REDEFINES) != 0, (abilities & SETS_PREFIXES) != 0, false);
        enlist(agent);
        try {
            invoke(agent, name.trim(), options, starter);
        } catch (Exception failure) {
            throw failure instanceof InvocationTargetException ? failure.getCause() : failure;
        }
        return STARTED;
    }

    private static int ability(long jar, String key, int bit) {
        String value = attribute(jar, key);
        return value != null && value.trim().equalsIgnoreCase("true") ? bit : 0;
    }

    private static synchronized void enlist(Object agent) {
        Object[] more = agents == null ? new Object[1] : Arrays.copyOf(agents, agents.length + 1);
        more[more.length - 1] = agent;
        agents = more;
    }

    /** 0 if it cannot be read. */
    private static long open(File file) {
        if (file.isDirectory()) {
            return openFolder(file.getPath());
        }
        try (InputStream content = new FileInputStream(file)) {
            return openJar(content.readAllBytes());
        } catch (IOException unreadable) {
            return 0;
        }
    }

    /** The files that a manifest's list of relative URLs names. */
    private static File[] entries(File jar, String list) {
        StringTokenizer words = new StringTokenizer(list == null ? "" : list);
        File[] files = new File[words.countTokens()];
        for (int i = 0; i < files.length; i++) {
            String path = words.nextToken();
            try {
                path = URI.create(path).getSchemeSpecificPart();
            } catch (IllegalArgumentException notEscaped) {
                // It names the file as it stands.
            }
            files[i] = path.startsWith("/") ? new File(path) : new File(jar.getParentFile(), path);
        }
        return files;
    }

    /** False if it cannot be read. */
    private static boolean add(File file, boolean toBoot) {
        long key = open(file);
        if (key != 0 && append(key, file.getPath(), toBoot) && !toBoot) {
            ClassLoader loader = ClassLoaders.appClassLoader();
            invoke(loader, null, null, "hasClassPath");
            invoke(loader, file.getPath(), null, "appendToClassPathForInstrumentation");
            for (File entry : entries(file, attribute(key, "Class-Path"))) {
                add(entry, false);
            }
        }
        return key != 0;
    }

    static void appendToSearch(Object agent, long abilities, String jar, boolean toBoot) {
        if (!add(new File(jar).getAbsoluteFile(), toBoot)) {
            throw new IllegalArgumentException();
        }
    }

    static boolean canRetransform(Object agent, long abilities) {
        return (abilities & RETRANSFORMS) != 0;
    }

    static synchronized void setHasTransformers(Object agent, long abilities, boolean has) {
        listeningCount += has ? 1 : -1;
        if (listeningCount == 0) {
            noteNoTransformers();
        }
    }

    /** A class file on its way through the transformers. */
    private static final class Draft {
        final ClassLoader loader;
        final String name;
        final ProtectionDomain domain;
        final byte[] given;
        Module module;
        Class<?> redefined;
        byte[] bytes;

        /** What a later retransformation starts from: the result of those transformers that take no part in one. */
        byte[] base;

        Draft(ClassLoader loader, String name, ProtectionDomain domain, byte[] bytes) {
            this.loader = loader;
            this.name = name == null ? null : name.replace('.', '/');
            this.domain = domain;
            this.given = this.bytes = this.base = bytes;
        }

        Draft(Class<?> type, byte[] bytes) {
            this(type.getClassLoader(), type.getName(), domainOf(type), bytes);
            module = type.getModule();
        }

        void pass(boolean toRetransformers) {
            for (Object agent : agents) {
                byte[] result = ask(agent, module, loader, name, redefined, domain, bytes.clone(), toRetransformers);
                bytes = result == null ? bytes : result;
            }
        }

        Class<?> became(Class<?> type) {
            if (bytes != given) {
                setBase(type, base);
                letReadAgents(type);
            }
            return type;
        }
    }

    /** What a transformer adds may call classes of the agent's. */
    private static void letReadAgents(Class<?> type) {
        if (type.getModule().isNamed()) {
            Modules.transformedByAgent(type.getModule());
        }
    }

    /** Unlike getProtectionDomain, this asks no security manager. */
    private static ProtectionDomain domainOf(Class<?> type) {
        String source = sourceOf(type);
        return source != null ? domainAt(source, type.getClassLoader()) : givenDomain(type);
    }

    private static ProtectionDomain domainAt(String source, ClassLoader loader) {
        try {
            CodeSource code = new CodeSource(new File(source).getCanonicalFile().toURI().toURL(), (CodeSigner[]) null);
            return new ProtectionDomain(code, new Permissions(), loader, null);
        } catch (IOException failure) {
            throw new InternalError(failure);
        }
    }

    /** The machine knows by this frame that a transformer is running. */
    private static Draft transform(Draft draft, boolean isRetransformation) {
        if (!isRetransformation) {
            draft.pass(false);
            draft.base = draft.bytes;
        }
        draft.pass(true);
        return draft;
    }

    /** Loads a class of the application loader's. */
    static void load(String name, String source, boolean isShown) {
        ClassLoader loader = ClassLoaders.appClassLoader();
        synchronized (loader.getClassLoadingLock(name.replace('/', '.'))) {
            byte[] bytes = readUnlessLoaded(name);
            if (bytes != null) {
                Draft draft = new Draft(loader, name, isShown ? domainAt(source, loader) : null, bytes);
                draft.became(defineLoaded(name, source, (isShown ? transform(draft, false) : draft).bytes));
            }
        }
    }

    /** Shows a class that the machine has loaded already, as if it were being loaded now. */
    static void show(Class<?> type) {
        Draft draft = transform(new Draft(type, base(type)), false);
        finishShowing(type, draft.bytes == draft.given ? null : draft.bytes);
        draft.became(type);
    }

    private static Draft beforeDefining(ClassLoader loader, String name, ProtectionDomain domain, byte[] bytes,
            int offset, int length) {
        byte[] copy = new byte[Math.max(length, 0)];
        System.arraycopy(bytes, offset, copy, 0, length);
        return transform(new Draft(loader, name, domain, copy), false);
    }

    static Class<?> defineFromArray(ClassLoader loader, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, String source) {
        Draft draft = beforeDefining(loader, name, domain, bytes, offset, length);
        return draft.became(ClassLoader.defineClass1(loader, name, draft.bytes, 0, draft.bytes.length, domain, source));
    }

    static Class<?> defineFromBuffer(ClassLoader loader, String name, ByteBuffer buffer, int offset, int length,
            ProtectionDomain domain, String source) {
        byte[] bytes = new byte[length];
        buffer.get(offset, bytes);
        return defineFromArray(loader, name, bytes, 0, length, domain, source);
    }

    static Class<?> defineUnsafely(Object unsafe, String name, byte[] bytes, int offset, int length,
            ClassLoader loader, ProtectionDomain domain) {
        return defineFromArray(loader, name, bytes, offset, length, domain, null);
    }

    static Class<?> defineByLookup(ClassLoader loader, Class<?> lookup, String name, byte[] bytes, int offset,
            int length, ProtectionDomain domain, boolean initialises, int flags, Object data) {
        Draft draft = beforeDefining(loader, name, domain, bytes, offset, length);
        return draft.became(ClassLoader.defineClass0(loader, lookup, name, draft.bytes, 0, draft.bytes.length, domain,
                initialises, flags, data));
    }

    static void retransform(Object agent, long abilities, Class<?>[] types) {
        replace(types.clone(), null);
    }

    static void redefine(Object agent, long abilities, Object[] definitions) {
        Class<?>[] types = new Class<?>[definitions.length];
        byte[][] files = new byte[definitions.length][];
        for (int i = 0; i < definitions.length; i++) {
            types[i] = definedClass(definitions[i]);
            files[i] = definedFile(definitions[i]).clone();
        }
        replace(types, files);
    }

    /** Either all of the classes change, or none. */
    private static void replace(Class<?>[] types, byte[][] files) {
        for (Class<?> type : types) {
            requireModifiable(type);
        }
        Draft[] drafts = new Draft[types.length];
        for (int i = 0; i < types.length; i++) {
            drafts[i] = new Draft(types[i], files == null ? base(types[i]) : files[i]);
            drafts[i].redefined = types[i];
            prepare(types[i], transform(drafts[i], files == null).bytes);
        }
        byte[][] results = new byte[types.length][];
        for (int i = 0; i < types.length; i++) {
            results[i] = drafts[i].bytes;
        }
        install(types, results);
        for (int i = 0; i < types.length; i++) {
            if (files != null) {
                setBase(types[i], drafts[i].base);
            }
            if (drafts[i].bytes != drafts[i].given) {
                letReadAgents(types[i]);
            }
        }
    }

    private static native String[] launchAgents();

    private static native String ownJar();

    private static native void rejectLaunch(String agent);

    /** Loads the main class, and gives the handles that {@link VmThreads#runMain} takes. */
    private static native Class<?> findMain(int[] constructorAndEntry);

    private static native void construct(Object agent, long abilities, boolean redefines, boolean setsPrefixes,
            boolean warns);

    /** Calls the receiver's method of that name, which takes up to two arguments. */
    private static native void invoke(Object receiver, Object first, Object second, String method);

    private static native byte[] ask(Object agent, Module module, ClassLoader loader, String name, Class<?> redefined,
            ProtectionDomain domain, byte[] bytes, boolean toRetransformers);

    private static native long openJar(byte[] content);

    private static native long openFolder(String path);

    private static native String attribute(long jar, String key);

    /** False if it was there already. */
    private static native boolean append(long jar, String path, boolean toBoot);

    private static native void noteNoTransformers();

    private static native String sourceOf(Class<?> type);

    private static native ProtectionDomain givenDomain(Class<?> type);

    private static native byte[] readUnlessLoaded(String name);

    private static native Class<?> defineLoaded(String name, String source, byte[] bytes);

    private static native byte[] base(Class<?> type);

    private static native void setBase(Class<?> type, byte[] bytes);

    private static native void finishShowing(Class<?> type, byte[] changed);

    private static native Class<?> definedClass(Object definition);

    private static native byte[] definedFile(Object definition);

    private static native void requireModifiable(Class<?> type);

    private static native void prepare(Class<?> type, byte[] bytes);

    private static native void install(Class<?>[] types, byte[][] files);
}
