package java.lang;

import java.util.AbstractMap;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** The map that System.getenv() gives in an analysis. It reads the whole environment only to go through it. */
final class VmEnvironment extends AbstractMap<String, String> {
    static final Map<String, String> VIEW = Collections.unmodifiableMap(new VmEnvironment());

    private VmEnvironment() {}

    /** The map behind the JDK's own view. Tests reach through the view to change it, and so through this one. */
    @SuppressWarnings("unchecked")
    private static Map<String, String> whole() {
        Object view = ProcessEnvironment.getenv();
        Unsafe unsafe = Unsafe.getUnsafe();
        return (Map<String, String>) unsafe.getReference(view, unsafe.objectFieldOffset(view.getClass(), "m"));
    }

    @Override
    public String get(Object name) {
        return System.getenv((String) name);
    }

    @Override
    public boolean containsKey(Object name) {
        return get(name) != null;
    }

    @Override
    public String put(String name, String value) {
        return whole().put(name, value);
    }

    @Override
    public Set<String> keySet() {
        return whole().keySet();
    }

    @Override
    public Collection<String> values() {
        return whole().values();
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return whole().entrySet();
    }
}
