package cupper.method;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.sosy_lab.sv_benchmarks.Verifier;

/** An object from a constructor, a static factory or a constant, whose properties are then set. */
final class Made extends Shape {
    private final Member maker;
    private final int arity;

    /** Setters and fields. Their shapes follow those of the maker's parameters. */
    private final List<Member> properties;

    Made(Kind kind, Member maker, List<Member> properties, Shape... parts) {
        super(kind, parts);
        this.maker = maker;
        this.properties = properties;
        arity = parts.length - properties.size();
    }

    @Override
    Object build() throws Throwable {
        Object[] values = drawParts();
        try {
            Object made = make(Arrays.copyOf(values, arity));
            Verifier.assume(made != null);
            for (int i = arity; i < values.length; i++) {
                Member property = properties.get(i - arity);
                if (property instanceof Field) ((Field) property).set(made, values[i]);
                else ((Method) property).invoke(made, values[i]);
            }
            return made;
        } catch (InvocationTargetException wrapped) {
            // With no arguments there was nothing to reject.
            throw values.length == 0 && maker instanceof Constructor ? wrapped.getCause() : reject(wrapped.getCause());
        }
    }

    private Object make(Object[] arguments) throws ReflectiveOperationException {
        if (maker instanceof Field) return ((Field) maker).get(null);
        return maker instanceof Method ? ((Method) maker).invoke(null, arguments) : ((Constructor<?>) maker).newInstance(arguments);
    }

    @Override
    String source(Dialect dialect) {
        if (maker instanceof Field) return dialect.read((Field) maker, kind.raw);
        String made = dialect.call((Executable) maker, null, Collections.nCopies(arity, Script.VALUE), kind.raw);
        if (properties.isEmpty()) return made;
        // A lambda's parameter cannot have the name of one round it.
        String variable = "it" + height;
        StringJoiner statements = new StringJoiner("; ", "{ ", "; }");
        for (Member property : properties) statements.add(dialect.set(property, variable, Script.VALUE));
        if (dialect.isReport()) return made + " {" + statements + "}";
        return dialect.cast(kind.raw, "with(" + made + ", " + variable + " -> " + statements + ")");
    }

    @Override
    String summary() {
        if (kind.raw.isEnum()) return null;
        if (maker instanceof Field) return source(Dialect.REPORT);
        String[] types = Arrays.stream(parts, 0, arity).map(part -> part.kind.toString()).toArray(String[]::new);
        String made = Dialect.REPORT.call((Executable) maker, null, Arrays.asList(types), kind.raw);
        StringJoiner names = new StringJoiner(", ", " with ", "").setEmptyValue("");
        for (Member property : properties) names.add(property.getName());
        return made + names;
    }

    @Override
    boolean hasIdentity() {
        return !(maker instanceof Field);
    }
}
