package cupper.jcstress;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A test's {@code @Outcome} annotations, and which of them an outcome falls under. */
final class Grading {
    private static final int UNDECLARED = -1;

    private record Id(Pattern pattern, int declaration) {}

    private final List<Id> ids = new ArrayList<>();
    private final List<String> expectations = new ArrayList<>();
    private int fallback = UNDECLARED;

    /** The order is jcstress's, and decides between patterns that overlap. */
    Grading(Class<?> test) throws Malformed {
        Annotation meta = Annotations.find(test, "JCStressMeta");
        if (meta != null) {
            addAll(Annotations.value(meta, "value", Class.class));
        }
        addAll(test);
    }

    private void addAll(Class<?> owner) throws Malformed {
        Annotation several = Annotations.find(owner, "Outcome$Outcomes");
        if (several != null) {
            for (Annotation outcome : Annotations.value(several, "value", Annotation[].class)) {
                add(outcome);
            }
        }
        Annotation single = Annotations.find(owner, "Outcome");
        if (single != null) {
            add(single);
        }
    }

    private void add(Annotation outcome) throws Malformed {
        int declaration = expectations.size();
        String[] texts = Annotations.value(outcome, "id", String[].class);
        String expect = Annotations.value(outcome, "expect", Enum.class).name();
        for (String text : texts) {
            if (text.isEmpty()) {
                fallback = declaration;
            } else {
                ids.add(new Id(compile(text), declaration));
            }
        }
        expectations.add(expect);
        Host.declare(declaration, texts, expect, Annotations.value(outcome, "desc", String.class));
    }

    private static Pattern compile(String id) throws Malformed {
        try {
            return Pattern.compile(id);
        } catch (PatternSyntaxException failure) {
            throw new Malformed("the @Outcome id \"" + id + "\" is no regular expression: " + failure.getDescription());
        }
    }

    /** An id that is the very text wins over one that only matches it. */
    int declarationOf(String outcome) {
        for (Id id : ids) {
            if (id.pattern.pattern().equals(outcome)) {
                return id.declaration;
            }
        }
        for (Id id : ids) {
            if (id.pattern.matcher(outcome).matches()) {
                return id.declaration;
            }
        }
        return fallback;
    }

    boolean isError(int declaration) {
        return declaration == UNDECLARED || !expectations.get(declaration).startsWith("ACCEPTABLE");
    }
}
