package gov.nasa.jpf.util;

/** Names a class without loading it. A leading dot stands for {@code gov.nasa.jpf.}. */
public class TypeRef {
    private final String name;

    public TypeRef(String name) {
        this.name = name;
    }

    @Override
    public String toString() {
        return name.startsWith(".") ? "gov.nasa.jpf" + name : name;
    }
}
