package cupper.trials;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A method's contract as text. Each {@link #when} begins a case, to which the calls after it add. */
public final class Contract implements Serializable {
    private static final long serialVersionUID = 1;

    /** In place of the class that a case throws, if that is not known. */
    static final String SOMETHING = "an exception";

    static final class Case implements Serializable {
        private static final long serialVersionUID = 1;

        final String when;
        String thrown;
        Value result;
        final ArrayList<Write> writes = new ArrayList<>();
        final ArrayList<String> calls = new ArrayList<>();
        boolean isProved = true;

        Case(String when) {
            this.when = when;
        }
    }

    final String owner;
    final String name;
    final String returns;
    final ArrayList<String> parameterTypes = new ArrayList<>();
    final ArrayList<String> parameterNames = new ArrayList<>();
    final ArrayList<String> invariants = new ArrayList<>();
    final ArrayList<String> untilOverflow = new ArrayList<>();
    final ArrayList<Case> cases = new ArrayList<>();
    boolean isPure;
    String requires;

    /** The signature is as in "int indexOf(java.lang.String text, int from)", or "void &lt;init&gt;()". */
    public Contract(String owner, String signature) {
        this(owner, signature.substring(0, signature.indexOf(' ')),
                signature.substring(signature.indexOf(' ') + 1, signature.indexOf('(')));
        for (String parameter : signature.substring(signature.indexOf('(') + 1, signature.length() - 1).split(",")) {
            String[] words = parameter.trim().split(" ");
            if (words.length < 2) continue;
            parameterTypes.add(words[0]);
            parameterNames.add(words[1]);
        }
    }

    Contract(String owner, String returns, String name) {
        this.owner = owner;
        this.returns = returns;
        this.name = name;
    }

    String signature() {
        List<String> parameters = new ArrayList<>();
        for (int i = 0; i < parameterTypes.size(); i++)
            parameters.add(parameterTypes.get(i) + " " + parameterNames.get(i));
        return returns + " " + name + "(" + String.join(", ", parameters) + ")";
    }

    /** As {@link Members#key} has it. */
    String key() {
        return owner + "#" + name + "(" + String.join(",", parameterTypes) + ")";
    }

    private Case last() {
        return cases.get(cases.size() - 1);
    }

    public Contract invariant(String condition) {
        invariants.add(condition);
        return this;
    }

    public Contract pure() {
        isPure = true;
        return this;
    }

    public Contract requires(String condition) {
        requires = condition;
        return this;
    }

    public Contract when(String condition) {
        cases.add(new Case(condition));
        return this;
    }

    public Contract raises(String className) {
        last().thrown = className;
        return this;
    }

    public Contract returns(Value value) {
        last().result = value;
        return this;
    }

    /** A null target stands for something that the class cannot name. */
    public Contract writes(String target, Value value) {
        last().writes.add(new Write(target, value));
        return this;
    }

    public Contract writesEach(String index, String from, String to, String when, String target, Value value) {
        last().writes.add(new Write(target, value).over(index, from, to, when));
        return this;
    }

    /** The case holds only if the call returns, and the call may change more. */
    public Contract ifReturns(String call) {
        last().calls.add(call);
        return this;
    }
}
