// The source of the helpers. Names are written in full, so that a class needs no imports for them.
#include "explore/junit/helpers.h"

#include "base/files.h"
#include "base/symbol.h"
#include "base/text.h"
#include "explore/java_source.h"

typedef struct {
    const char *name;
    const char *declaration; // how its line begins
    const char *source;
} Helper;

// A helper uses only those after it.
static const Helper HELPERS[] = {
    {"file", "String file(",
     "    String file(String bytes) throws java.io.IOException {\n"
     "        java.nio.file.Path file = java.nio.file.Files.createTempFile(folder, \"input\", \".bin\");\n"
     "        return java.nio.file.Files.write(file, bytes.getBytes(\"ISO-8859-1\")).toString();\n"
     "    }\n"},
    {"standardInput", "void standardInput(",
     "    void standardInput(String bytes) throws java.io.IOException {\n"
     "        input = new java.io.ByteArrayInputStream(bytes.getBytes(\"ISO-8859-1\"));\n"
     "    }\n"},
    {"printed", "String printed(",
     "    /** Gives the standard output of the code. */\n"
     "    String printed(org.junit.jupiter.api.function.Executable code) throws Throwable {\n"
     "        java.io.ByteArrayOutputStream output = new java.io.ByteArrayOutputStream();\n"
     "        java.io.PrintStream before = System.out;\n"
     "        System.setOut(new java.io.PrintStream(output, true, \"UTF-8\"));\n"
     "        try {\n"
     "            code.execute();\n"
     "        } finally {\n"
     "            System.setOut(before);\n"
     "        }\n"
     "        return output.toString(\"UTF-8\");\n"
     "    }\n"},
    {"callMain", "void callMain(",
     "    /** As java does it: the method may be inherited, may need an instance, and may have no parameter. */\n"
     "    void callMain(String owner, String... arguments) throws Throwable {\n"
     "        run(() -> {\n"
     "            java.lang.reflect.Method main = null;\n"
     "            for (Class<?> type = Class.forName(owner); type != null; type = type.getSuperclass()) {\n"
     "                for (java.lang.reflect.Method each : type.getDeclaredMethods()) {\n"
     "                    if (!each.getName().equals(\"main\") || "
     "java.lang.reflect.Modifier.isPrivate(each.getModifiers())) continue;\n"
     "                    boolean takesArguments = each.getParameterCount() == 1 && each.getParameterTypes()[0] == "
     "String[].class;\n"
     "                    if (main == null && each.getParameterCount() == 0) main = each;\n"
     "                    if (takesArguments && (main == null || main.getParameterCount() == 0)) main = each;\n"
     "                }\n"
     "            }\n"
     "            if (main == null) throw new NoSuchMethodException(owner + \".main\");\n"
     "            boolean isStatic = java.lang.reflect.Modifier.isStatic(main.getModifiers()), isBare = "
     "main.getParameterCount() == 0;\n"
     "            invoke(main.getDeclaringClass().getName(), isBare ? \"main()\" : \"main(java.lang.String[])\",\n"
     "                    isStatic ? null : invoke(owner, \"new()\", null, null), isBare ? null : new Object[] "
     "{arguments});\n"
     "        });\n"
     "    }\n"},
    {"run", "void run(",
     "    /** Runs the code on the standard input, and throws what it or any thread of its own did not catch. */\n"
     "    void run(org.junit.jupiter.api.function.Executable code) throws Throwable {\n"
     "        java.util.Queue<Throwable> uncaught = new java.util.concurrent.ConcurrentLinkedQueue<>();\n"
     "        ThreadGroup group = new ThreadGroup(\"program\") {\n"
     "            @Override\n"
     "            public void uncaughtException(Thread thread, Throwable thrown) {\n"
     "                uncaught.add(thrown);\n"
     "            }\n"
     "        };\n"
     "        Thread main = new Thread(group, () -> {\n"
     "            try {\n"
     "                code.execute();\n"
     "            } catch (Throwable thrown) {\n"
     "                uncaught.add(thrown);\n"
     "            }\n"
     "        }, \"main\");\n"
     "        java.io.InputStream before = System.in;\n"
     "        System.setIn(input);\n"
     "        try {\n"
     "            main.setDaemon(true);\n"
     "            main.start();\n"
     "            main.join();\n"
     "            Thread[] others = new Thread[group.activeCount()];\n"
     "            for (int i = group.enumerate(others) - 1; i >= 0; i--) others[i].join(1000);\n"
     "        } finally {\n"
     "            System.setIn(before);\n"
     "        }\n"
     "        if (!uncaught.isEmpty()) throw uncaught.peek();\n"
     "    }\n"},
    {"invoke", "Object invoke(",
     "    /** Calls a method, or a constructor under the name new, that the test cannot name. */\n"
     "    Object invoke(String owner, String signature, Object receiver, Object[] arguments) throws Throwable {\n"
     "        Class<?> type = Class.forName(owner);\n"
     "        boolean constructs = signature.startsWith(\"new(\");\n"
     "        java.lang.reflect.Executable[] all = constructs ? type.getDeclaredConstructors() : "
     "type.getDeclaredMethods();\n"
     "        for (java.lang.reflect.Executable each : all) {\n"
     "            java.util.StringJoiner own = new java.util.StringJoiner(\",\", (constructs ? \"new\" : "
     "each.getName()) + \"(\", \")\");\n"
     "            for (Class<?> parameter : each.getParameterTypes()) own.add(parameter.getTypeName());\n"
     "            if (!own.toString().equals(signature)) continue;\n"
     "            each.setAccessible(true);\n"
     "            try {\n"
     "                return constructs ? ((java.lang.reflect.Constructor<?>) each).newInstance(arguments)\n"
     "                        : ((java.lang.reflect.Method) each).invoke(receiver, arguments);\n"
     "            } catch (java.lang.reflect.InvocationTargetException wrapped) {\n"
     "                throw wrapped.getCause();\n"
     "            }\n"
     "        }\n"
     "        throw new NoSuchMethodException(owner + \".\" + signature);\n"
     "    }\n"},
    {"field", "java.lang.reflect.Field field(",
     "    java.lang.reflect.Field field(String owner, String name) throws ReflectiveOperationException {\n"
     "        java.lang.reflect.Field field = Class.forName(owner).getDeclaredField(name);\n"
     "        field.setAccessible(true);\n"
     "        return field;\n"
     "    }\n"},
    {"array", "Object array(",
     "    Object array(String type, Object[] elements) throws ClassNotFoundException {\n"
     "        return java.util.Arrays.copyOf(elements, elements.length, "
     "Class.forName(type).asSubclass(Object[].class));\n"
     "    }\n"},
    {"unpack", "Object unpack(",
     "    /** An array of primitives, from the bits of each in hexadecimal. */\n"
     "    Object unpack(Class<?> type, String elements) {\n"
     "        String[] words = elements.split(\" \");\n"
     "        Object array = java.lang.reflect.Array.newInstance(type, words.length);\n"
     "        for (int i = 0; i < words.length; i++) {\n"
     "            long bits = Long.parseUnsignedLong(words[i], 16);\n"
     "            if (type == boolean.class) ((boolean[]) array)[i] = bits != 0;\n"
     "            else if (type == byte.class) ((byte[]) array)[i] = (byte) bits;\n"
     "            else if (type == char.class) ((char[]) array)[i] = (char) bits;\n"
     "            else if (type == short.class) ((short[]) array)[i] = (short) bits;\n"
     "            else if (type == int.class) ((int[]) array)[i] = (int) bits;\n"
     "            else if (type == long.class) ((long[]) array)[i] = bits;\n"
     "            else if (type == float.class) ((float[]) array)[i] = Float.intBitsToFloat((int) bits);\n"
     "            else ((double[]) array)[i] = Double.longBitsToDouble(bits);\n"
     "        }\n"
     "        return array;\n"
     "    }\n"},
    {"filled", "<T> T filled(",
     "    /** Adds the members to a collection, or keys and values in turn to a map. */\n"
     "    @SuppressWarnings(\"unchecked\")\n"
     "    <T> T filled(T container, Object[] members) {\n"
     "        for (int i = 0; i < members.length; i++) {\n"
     "            if (container instanceof java.util.Map) ((java.util.Map<Object, Object>) container).put(members[i], "
     "members[++i]);\n"
     "            else ((java.util.Collection<Object>) container).add(members[i]);\n"
     "        }\n"
     "        return container;\n"
     "    }\n"},
    {"with", "Object with(",
     "    Object with(Object bean, org.junit.jupiter.api.function.ThrowingConsumer<Object> setUp) throws Throwable {\n"
     "        setUp.accept(bean);\n"
     "        return bean;\n"
     "    }\n"},
    {"plain", "Object plain(",
     "    /** The value as boxes, strings, lists and sets. An object with no text is a list of its class's name and "
     "its fields. */\n"
     "    Object plain(Object value) throws ReflectiveOperationException {\n"
     "        if (value == null) return null;\n"
     "        Class<?> type = value.getClass();\n"
     "        boolean isNumber = value instanceof Number && type.getName().startsWith(\"java.lang.\");\n"
     "        if (isNumber || value instanceof Boolean || value instanceof Character) return value;\n"
     "        if (value instanceof Enum) return ((Enum<?>) value).name();\n"
     "        boolean hasText = type.getMethod(\"toString\").getDeclaringClass() != Object.class;\n"
     "        boolean isRecord = type.getSuperclass() != null && "
     "type.getSuperclass().getName().equals(\"java.lang.Record\");\n"
     "        java.util.List<Object> parts = new java.util.ArrayList<>();\n"
     "        if (value instanceof java.util.Map) {\n"
     "            for (Object entry : ((java.util.Map<?, ?>) value).entrySet()) parts.add(plain(entry));\n"
     "        } else if (value instanceof java.util.Collection) {\n"
     "            for (Object member : (java.util.Collection<?>) value) parts.add(plain(member));\n"
     "        } else if (value instanceof java.util.Map.Entry) {\n"
     "            parts.add(plain(((java.util.Map.Entry<?, ?>) value).getKey()));\n"
     "            parts.add(plain(((java.util.Map.Entry<?, ?>) value).getValue()));\n"
     "        } else if (value instanceof java.util.Optional) {\n"
     "            parts.add(plain(((java.util.Optional<?>) value).orElse(null)));\n"
     "        } else if (type.isArray()) {\n"
     "            int length = java.lang.reflect.Array.getLength(value);\n"
     "            for (int i = 0; i < length; i++) parts.add(plain(java.lang.reflect.Array.get(value, i)));\n"
     "        } else if (isJdk(type) || type.isSynthetic() || hasText && !isRecord) {\n"
     "            return hasText ? value.toString() : \"an object\";\n"
     "        } else {\n"
     "            for (parts.add(type.getSimpleName()); !isJdk(type); type = type.getSuperclass()) {\n"
     "                for (java.lang.reflect.Field each : type.getDeclaredFields()) {\n"
     "                    int skipped = java.lang.reflect.Modifier.STATIC | java.lang.reflect.Modifier.TRANSIENT;\n"
     "                    if (each.isSynthetic() || (each.getModifiers() & skipped) != 0) continue;\n"
     "                    each.setAccessible(true);\n"
     "                    parts.add(plain(each.get(value)));\n"
     "                }\n"
     "            }\n"
     "        }\n"
     "        boolean isSet = value instanceof java.util.Set && !(value instanceof java.util.SortedSet);\n"
     "        return isSet || value instanceof java.util.Map ? new java.util.HashSet<>(parts) : parts;\n"
     "    }\n"
     "\n"
     "    static boolean isJdk(Class<?> type) {\n"
     "        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();\n"
     "    }\n"},
    {"list", "Object list(",
     "    Object list(Object... members) {\n"
     "        return java.util.Arrays.asList(members);\n"
     "    }\n"},
    {"set", "Object set(",
     "    Object set(Object... members) {\n"
     "        return new java.util.HashSet<>(java.util.Arrays.asList(members));\n"
     "    }\n"},
    {"FreshClasses", "static class FreshClasses ",
     "    /** Gives each test the program's classes anew, so that none sees the static fields that another has left. "
     "*/\n"
     "    static class FreshClasses implements org.junit.jupiter.api.extension.InvocationInterceptor {\n"
     "        @Override\n"
     "        public void interceptTestMethod(Invocation<Void> usual,\n"
     "                org.junit.jupiter.api.extension.ReflectiveInvocationContext<java.lang.reflect.Method> test,\n"
     "                org.junit.jupiter.api.extension.ExtensionContext context) throws Throwable {\n"
     "            usual.skip();\n"
     "            ClassLoader loader = new FreshLoader(test.getTargetClass().getClassLoader());\n"
     "            loader.setDefaultAssertionStatus(true);\n"
     "            Class<?> fresh = loader.loadClass(test.getTargetClass().getName());\n"
     "            java.lang.reflect.Constructor<?> constructor = fresh.getDeclaredConstructor();\n"
     "            java.lang.reflect.Method method = fresh.getDeclaredMethod(test.getExecutable().getName());\n"
     "            java.lang.reflect.Field folder = fresh.getDeclaredField(\"folder\");\n"
     "            java.lang.reflect.Field given = test.getTargetClass().getDeclaredField(\"folder\");\n"
     "            java.lang.reflect.AccessibleObject[] members = {constructor, method, folder, given};\n"
     "            java.lang.reflect.AccessibleObject.setAccessible(members, true);\n"
     "            Object instance = constructor.newInstance();\n"
     "            folder.set(instance, given.get(test.getTarget().get()));\n"
     "            ClassLoader before = Thread.currentThread().getContextClassLoader();\n"
     "            Thread.currentThread().setContextClassLoader(loader);\n"
     "            try {\n"
     "                method.invoke(instance);\n"
     "            } catch (java.lang.reflect.InvocationTargetException wrapped) {\n"
     "                throw wrapped.getCause();\n"
     "            } finally {\n"
     "                Thread.currentThread().setContextClassLoader(before);\n"
     "            }\n"
     "        }\n"
     "    }\n"
     "\n"
     "    static class FreshLoader extends ClassLoader {\n"
     "        FreshLoader(ClassLoader usual) {\n"
     "            super(usual);\n"
     "        }\n"
     "\n"
     "        @Override\n"
     "        protected synchronized Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException "
     "{\n"
     "            if (findLoadedClass(name) != null) return findLoadedClass(name);\n"
     "            java.net.URL file = getResource(name.replace('.', '/') + \".class\");\n"
     "            boolean isShared = name.startsWith(\"org.junit.\") || name.startsWith(\"org.opentest4j.\") || "
     "name.startsWith(\"org.jacoco.\");\n"
     "            if (file == null || isShared || file.getProtocol().equals(\"jrt\")) return super.loadClass(name, "
     "resolves);\n"
     "            java.security.ProtectionDomain domain = Class.forName(name, false, "
     "getParent()).getProtectionDomain();\n"
     "            try (java.io.InputStream stream = file.openStream()) {\n"
     "                byte[] bytes = stream.readAllBytes();\n"
     "                return defineClass(name, bytes, 0, bytes.length, domain);\n"
     "            } catch (java.io.IOException unreadable) {\n"
     "                throw new ClassNotFoundException(name, unreadable);\n"
     "            }\n"
     "        }\n"
     "    }\n"},
};

// A literal has no line break, so no user's text can pass for a declaration.
static bool declares(const char *members, const Helper *helper) {
    return strstr(members, symbol_format("\n    %s", helper->declaration));
}

// A helper is called with no receiver, or named as a nested class.
static bool uses(const char *code, const Helper *helper) {
    size_t length = strlen(helper->name);
    for (const char *at = code + 1; (at = strstr(at, helper->name)); at++) {
        if (letter_is_name_part(at[-1])) continue;
        if (at[-1] == '.' ? text_starts_with(at + length, ".class") : at[length] == '(') return true;
    }
    return false;
}

bool java_save_class(const char *file, const char *members, Error *error) {
    JavaText source;
    FILE *out = java_open(&source);
    (void)fputs(members, out);
    bool is_written[COUNT_OF(HELPERS)] = {0};
    for (size_t i = 0; i < COUNT_OF(HELPERS); i++) {
        bool is_used = uses(members, &HELPERS[i]);
        for (size_t j = 0; j < i; j++) is_used |= is_written[j] && uses(HELPERS[j].source, &HELPERS[i]);
        is_written[i] = is_used && !declares(members, &HELPERS[i]);
        if (is_written[i]) (void)fprintf(out, "\n%s", HELPERS[i].source);
    }
    (void)fputs("}\n", out);
    char *text = java_close(&source);
    bool is_saved = file_write(file, text, source.size, error);
    free(text);
    return is_saved;
}
