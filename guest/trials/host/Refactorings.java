package cupper.trials;

import cupper.trials.Lexer.Token;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what has become of the members that old contracts name. */
final class Refactorings extends History {
    private final Members members;
    private final Version older;
    private final Version newer;
    private final Map<String, String> newNames = new HashMap<>();
    private final Map<Field, Boolean> knownFields = new HashMap<>();
    private final Map<List<Contract>, Set<String>> words = new java.util.IdentityHashMap<>();

    Refactorings(Members members, Version older, Version newer) {
        this.members = members;
        this.older = older;
        this.newer = newer;
    }

    /** The method that an old contract is about, or null. */
    Executable successor(Contract old) {
        Executable code = members.subject(old, old.name);
        Class<?> owner = members.load(old.owner);
        String name = code == null && owner != null ? renamed(owner, old.name) : null;
        if (name != null) code = members.subject(old, name);
        if (code == null || old.name.equals(Members.CONSTRUCTOR))
            return code == null || isReordered(old, code) ? null : code;
        boolean fits = Members.resultOf(code).getTypeName().equals(old.returns)
                || !Modifier.isPrivate(code.getModifiers()) && members.load(old.returns) != null
                        && members.load(old.returns).isAssignableFrom(Members.resultOf(code));
        return fits && Members.isStatic(code) == Json.isTrue(older.json(old), "static") && !isReordered(old, code)
                ? code
                : null;
    }

    private boolean isReordered(Contract old, Executable code) {
        Contract present = newer.contract(Members.key(code));
        return present != null && Modifier.isPrivate(code.getModifiers())
                && !present.parameterNames.equals(old.parameterNames)
                && present.parameterNames.containsAll(old.parameterNames);
    }

    /** Where two contracts of a method read alike but for names, those in the same places mean the same. */
    @Override
    String renamed(Class<?> type, String name) {
        String key = type.getName() + "#" + name;
        if (Types.isJdk(type) || newNames.containsKey(key)) return newNames.get(key);
        Map<String, Integer> votes = new HashMap<>();
        for (Class<?> each = type; each != null && !Types.isJdk(each); each = each.getSuperclass()) {
            for (Contract old : older.beside(each.getName())) vote(old, newer.contract(old.key()), name, votes);
        }
        String best = null;
        int most = 0;
        for (Map.Entry<String, Integer> vote : votes.entrySet()) {
            boolean exists =
                    members.field(type, vote.getKey()) != null || !members.overloads(type, vote.getKey()).isEmpty();
            if (!exists || vote.getValue() < most) continue;
            best = vote.getValue() > most ? vote.getKey() : null;
            most = vote.getValue();
        }
        newNames.put(key, best);
        knownFields.clear();
        return best;
    }

    private static void vote(Contract old, Contract present, String name, Map<String, Integer> votes) {
        if (present == null) return;
        List<String> before = Version.texts(old);
        List<String> after = Version.texts(present);
        for (int i = 0; before.size() == after.size() && i < before.size(); i++) {
            if (!before.get(i).contains(name) || before.get(i).equals(after.get(i))) continue;
            List<Token> ones = Lexer.tokens(before.get(i));
            List<Token> others = Lexer.tokens(after.get(i));
            boolean areParallel = ones.size() == others.size();
            for (int j = 0; areParallel && j < ones.size(); j++) {
                areParallel = ones.get(j).kind == others.get(j).kind
                        && (ones.get(j).kind == Lexer.Kind.WORD || ones.get(j).text.equals(others.get(j).text));
            }
            for (int j = 0; areParallel && j < ones.size(); j++) {
                boolean isParameter = old.parameterNames.contains(name) && ones.size() > 2
                        && (j == 0 || !ones.get(j - 1).text.equals(".")) && j + 1 < ones.size()
                        && !ones.get(j + 1).text.equals("(");
                if (ones.get(j).text.equals(name) && !others.get(j).text.equals(name) && !isParameter)
                    votes.merge(others.get(j).text, 1, Integer::sum);
            }
        }
    }

    @Override
    Contract standIn(Class<?> type, String name, Term[] arguments, Executable found) {
        if (Types.isJdk(type)) return null;
        for (Contract old : older.beside(type.getName())) {
            if (!old.name.equals(name) || !old.owner.equals(type.getName())
                    || old.parameterTypes.size() != arguments.length)
                continue;
            boolean fits = !name.equals(Members.CONSTRUCTOR);
            boolean isOverload = found != null && !Members.key(found).equals(old.key());
            for (int i = 0; fits && i < arguments.length; i++) {
                Class<?> parameter = members.load(old.parameterTypes.get(i));
                fits = parameter != null && Types.converts(arguments[i].type, parameter);
                isOverload &= fits && found != null && i < found.getParameterCount()
                        && Types.widens(found.getParameterTypes()[i], parameter);
            }
            if (fits && !isOverload && successor(old) == null) return old;
        }
        return null;
    }

    @Override
    boolean knows(Field field) {
        Boolean known = knownFields.get(field);
        if (known != null) return known;
        Class<?> owner = field.getDeclaringClass();
        boolean isKnown = wordsBeside(owner.getName()).contains(field.getName());
        for (Map.Entry<String, String> name : newNames.entrySet()) {
            isKnown |= field.getName().equals(name.getValue()) && name.getKey().startsWith(owner.getName() + "#");
        }
        knownFields.put(field, isKnown);
        return isKnown;
    }

    /** The names that may be fields' in the old contracts of a class and its nest. */
    private Set<String> wordsBeside(String className) {
        List<Contract> contracts = older.beside(className);
        if (words.containsKey(contracts)) return words.get(contracts);
        Set<String> found = new HashSet<>();
        for (Contract old : contracts) {
            for (String text : Version.texts(old)) {
                List<Token> tokens = Lexer.tokens(text);
                for (int i = 0; i + 1 < tokens.size(); i++) {
                    boolean isSelected = i > 0 ? tokens.get(i - 1).text.equals(".")
                                               : tokens.size() == 2 && !old.parameterNames.contains(text);
                    if (isSelected && !tokens.get(i + 1).text.equals("(")) found.add(tokens.get(i).text);
                }
            }
        }
        words.put(contracts, found);
        return found;
    }

    /** For new contracts: a method that the old ones cannot name is put as its own contract. */
    History extractions() {
        return new History() {
            @Override
            Contract standIn(Class<?> type, String name, Term[] arguments, Executable found) {
                if (found == null || name.equals(Members.CONSTRUCTOR) || newNames.containsValue(name)) return null;
                Contract old = older.contract(Members.key(found));
                return old == null || successor(old) == null ? newer.contract(Members.key(found)) : null;
            }
        };
    }
}
