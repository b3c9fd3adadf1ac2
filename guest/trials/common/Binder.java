package cupper.trials;

import cupper.trials.Syntax.Kind;
import cupper.trials.Term.Op;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Looks up the names of an expression as they are meant inside a class. */
final class Binder {
    private static final int DEEPEST_STAND_IN = 4;

    private final Members members;
    private final History history;
    private final Class<?> owner;
    private final Binder caller;
    private final Map<String, Term> variables = new HashMap<>();
    private int slots = 1;

    Binder(Members members, History history, Class<?> owner) {
        this(members, history, owner, null);
        variables.put("this", new Term(Op.VARIABLE, owner, 0));
    }

    private Binder(Members members, History history, Class<?> owner, Binder caller) {
        this.members = members;
        this.history = history;
        this.owner = owner;
        this.caller = caller;
    }

    int slotCount() {
        return slots;
    }

    /** A variable that no name stands for. */
    Term variable(Class<?> type) {
        return caller != null ? caller.variable(type) : new Term(Op.VARIABLE, type, slots++);
    }

    /** Gives what the name meant before. Null takes its meaning away. */
    Term define(String name, Term meaning) {
        return variables.put(name, meaning);
    }

    Term bind(String text) {
        return bind(Parser.parse(text));
    }

    /** For a field or call such as {@code size()} that is written without its object. */
    Term bindInside(Term object, String text) {
        return inside(object, Parser.parse(text));
    }

    private Term inside(Term object, Syntax syntax) {
        switch (syntax.kind) {
            case NAME: return field(object, syntax.text);
            case SELECT: return field(inside(object, syntax.parts[0]), syntax.text);
            case INDEX: return element(inside(object, syntax.parts[0]), syntax.parts[1]);
            case CALL:
                Term receiver = syntax.parts[0] == null ? object : inside(object, syntax.parts[0]);
                return call(receiver.type, receiver, syntax, null);
            default: throw new Undecided("a part of a new object is no field and no call");
        }
    }

    Class<?> type(String name) {
        Class<?> type = members.named(name, owner);
        if (type == null) throw new Undecided("there is no class " + name);
        return type;
    }

    Term bind(Syntax syntax) {
        Syntax[] parts = syntax.parts;
        switch (syntax.kind) {
            case LITERAL: return Term.constant(syntax.value);
            case NAME: return name(syntax.text);
            case SELECT: return select(syntax);
            case CALL:
            case NEW: return call(syntax, null);
            case OUTCOME: return call(parts[0], syntax);
            case NEW_ARRAY: return new Term(Op.NEW_ARRAY, type(syntax.text), null, bind(parts[0]).as(int.class));
            case ARRAY: return array(type(syntax.text), all(parts, 0));
            case CAST: return cast(type(syntax.text), bind(parts[0]));
            case INSTANCE: return new Term(Op.INSTANCE, boolean.class, type(syntax.text), bind(parts[0]));
            case CLASS: return Term.constant(type(syntax.text));
            case INDEX: return element(bind(parts[0]), parts[1]);
            case UNARY: return Operators.unary(syntax.text, bind(parts[0]));
            case BINARY: return Operators.binary(syntax.text, bind(parts[0]), bind(parts[1]));
            case CHOICE: return Operators.choice(bind(parts[0]), bind(parts[1]), bind(parts[2]));
            default: throw new Undecided("a lambda stands outside a range of ints");
        }
    }

    private Term[] all(Syntax[] parts, int first) {
        Term[] terms = new Term[parts.length - first];
        for (int i = 0; i < terms.length; i++) terms[i] = bind(parts[first + i]);
        return terms;
    }

    Term lambda(Syntax syntax, Class<?>... types) {
        if (syntax.kind != Kind.LAMBDA || syntax.parts.length != types.length + 1)
            throw new Undecided("a lambda is missing");
        Term[] parts = new Term[types.length + 1];
        Term[] hidden = new Term[types.length];
        for (int i = 0; i < types.length; i++) hidden[i] = define(syntax.parts[i].text, parts[i] = variable(types[i]));
        try {
            parts[types.length] = bind(syntax.parts[types.length]);
        } finally {
            for (int i = types.length; i-- > 0;) define(syntax.parts[i].text, hidden[i]);
        }
        return new Term(Op.LAMBDA, parts[types.length].type, null, parts);
    }

    private static Term array(Class<?> type, Term[] items) {
        if (!type.isArray()) throw new Undecided(type.getName() + " is no array");
        for (int i = 0; i < items.length; i++) items[i] = items[i].as(type.getComponentType());
        return new Term(Op.ARRAY, type, null, items);
    }

    private static Term cast(Class<?> type, Term value) {
        return type.isPrimitive() || value.type.isPrimitive() ? value.as(type) : new Term(Op.CAST, type, null, value);
    }

    private Term element(Term array, Syntax index) {
        if (!array.type.isArray()) throw new Undecided(array.type.getName() + " is no array");
        return new Term(Op.ELEMENT, array.type.getComponentType(), null, array, bind(index).as(int.class));
    }

    private Term self() {
        if (variables.get("this") == null) throw new Undecided("a static method has no receiver");
        return variables.get("this");
    }

    private Term name(String name) {
        if (variables.get(name) != null) return variables.get(name);
        return field(self(), members.field(owner, "val$" + name) != null ? "val$" + name : name);
    }

    /** Null if the syntax is no class's name. */
    private Class<?> classNamedBy(Syntax syntax) {
        String name = syntax.dotted();
        if (name == null) return null;
        String first = name.indexOf('.') < 0 ? name : name.substring(0, name.indexOf('.'));
        return variables.get(first) != null ? null : members.named(name, owner);
    }

    private Term select(Syntax syntax) {
        Class<?> type = classNamedBy(syntax.parts[0]);
        if (type == null) return field(bind(syntax.parts[0]), syntax.text);
        if (syntax.text.equals("this")) return enclosing(type);
        Field field = findField(type, syntax.text);
        if (!Members.isStatic(field)) throw new Undecided(field.getName() + " is not static");
        boolean isNumeral = Types.unboxed(type).isPrimitive() && field.getType().isPrimitive();
        return isNumeral ? Term.constant(Members.read(field, null)) : new Term(Op.FIELD, field.getType(), field);
    }

    private Term enclosing(Class<?> type) {
        Term object = self();
        while (object.type != type) {
            Field outer = null;
            for (Field field : members.state(object.type)) {
                if (outer == null && field.isSynthetic() && field.getName().startsWith("this$")) outer = field;
            }
            if (outer == null) throw new Undecided("there is no enclosing " + type.getName());
            object = new Term(Op.FIELD, outer.getType(), outer, object);
        }
        return object;
    }

    private Field findField(Class<?> type, String name) {
        Field field = members.field(type, name);
        String renamed = field == null ? history.renamed(type, name) : null;
        if (renamed != null) field = members.field(type, renamed);
        if (field == null) throw new Undecided(type.getName() + " has no field " + name);
        return field;
    }

    private Term field(Term object, String name) {
        if (object.type.isArray() && name.equals("length")) return new Term(Op.LENGTH, int.class, null, object);
        Field field = findField(object.type, name);
        return Members.isStatic(field) ? new Term(Op.FIELD, field.getType(), field)
                                       : new Term(Op.FIELD, field.getType(), field, object);
    }

    /** With an {@code outcome}, gives that test of the call in place of its value. */
    private Term call(Syntax syntax, Syntax outcome) {
        if (syntax.kind == Kind.NEW) return call(type(syntax.text), null, syntax, outcome);
        if (syntax.kind != Kind.CALL) return tested(bind(syntax), outcome);
        if (syntax.parts[0] == null) return call(owner, variables.get("this"), syntax, outcome);
        Class<?> type = classNamedBy(syntax.parts[0]);
        Term receiver = type == null ? bind(syntax.parts[0]) : null;
        Term stream = Pipelines.bind(this, type, receiver, syntax);
        return stream != null ? tested(stream, outcome)
                              : call(type == null ? receiver.type : type, receiver, syntax, outcome);
    }

    private static Term tested(Term call, Syntax outcome) {
        return outcome == null ? call : new Term(Op.OUTCOME, boolean.class, outcome.text, call);
    }

    private Term call(Class<?> type, Term receiver, Syntax syntax, Syntax outcome) {
        String name = syntax.kind == Kind.NEW ? Members.CONSTRUCTOR : syntax.text;
        if (type.isArray() && name.equals("clone")) return tested(new Term(Op.CLONE, type, null, receiver), outcome);
        Term[] arguments = all(syntax.parts, syntax.kind == Kind.NEW ? 0 : 1);
        Executable code = Overloads.choose(members.overloads(type, name), arguments);
        Contract standIn = history.standIn(type, name, arguments, code);
        if (standIn != null) return inlined(standIn, receiver, arguments, outcome);
        String renamed = code == null ? history.renamed(type, name) : null;
        if (renamed != null) code = Overloads.choose(members.overloads(type, renamed), arguments);
        if (code == null || Members.hasReceiver(code) && receiver == null) {
            throw new Undecided(type.getName() + " has no method " + name + " for these arguments");
        }
        List<Term> parts = new ArrayList<>(Overloads.passed(code, arguments));
        if (Members.hasReceiver(code)) parts.add(0, receiver);
        return tested(new Term(Op.CALL, Members.resultOf(code), code, parts.toArray(new Term[0])), outcome);
    }

    /** The callee's cases as a chain of choices. */
    private Term inlined(Contract callee, Term receiver, Term[] arguments, Syntax outcome) {
        Class<?> type = outcome != null ? boolean.class : type(callee.returns);
        Term chain = Term.unknown(type, "the contract of " + callee.name + " has no case for an input");
        int depth = 0;
        for (Binder each = this; each != null; each = each.caller) depth++;
        if (depth > DEEPEST_STAND_IN) return chain;
        Binder inner = new Binder(members, history, type(callee.owner), this);
        inner.define("this", receiver);
        for (int i = 0; i < arguments.length; i++) {
            inner.define(callee.parameterNames.get(i), cast(type(callee.parameterTypes.get(i)), arguments[i]));
        }
        for (int i = callee.cases.size(); i-- > 0;) {
            Contract.Case item = callee.cases.get(i);
            if (!item.calls.isEmpty() || !item.writes.isEmpty()) continue;
            Term end;
            if (outcome != null)
                end = Term.constant(outcome.text == null ? item.thrown == null : outcome.text.equals(item.thrown));
            else if (item.thrown != null) end = new Term(Op.THROW, type, item.thrown);
            else if (item.result != null && item.result.expression != null)
                end = inner.bind(item.result.expression).as(type);
            else continue;
            chain = new Term(Op.CHOICE, type, null, Term.condition(Op.HOLDS, inner.bind(item.when)), end, chain);
        }
        return chain;
    }
}
