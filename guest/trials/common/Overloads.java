package cupper.trials;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses among the methods of one name as javac does, on erased types. */
final class Overloads {
    /** The last is for an argument that only its generic type makes fit. */
    private enum Phase { STRICT, BOXING, SPREAD, NARROWING }

    private Overloads() {}

    /** Null if none fits, or none fits best. */
    static Executable choose(List<Executable> candidates, Term[] arguments) {
        for (Phase phase : Phase.values()) {
            List<Executable> fitting = new ArrayList<>();
            for (Executable each : candidates) {
                if (fits(each, arguments, phase)) fitting.add(each);
            }
            if (fitting.size() > 1 && phase.compareTo(Phase.SPREAD) >= 0) return null;
            if (!fitting.isEmpty()) return mostSpecific(fitting);
        }
        return null;
    }

    private static boolean fits(Executable code, Term[] arguments, Phase phase) {
        int count = code.getParameterCount();
        if (phase == Phase.SPREAD ? !code.isVarArgs() || arguments.length < count - 1 : arguments.length != count)
            return false;
        Class<?>[] types = code.getParameterTypes();
        for (int i = 0; i < arguments.length; i++) {
            Class<?> given = arguments[i].type;
            Class<?> wanted = phase == Phase.SPREAD && i >= count - 1 ? types[count - 1].getComponentType() : types[i];
            boolean fits = phase == Phase.STRICT ? Types.widens(given, wanted) : Types.converts(given, wanted);
            if (!fits && !(phase == Phase.NARROWING && given.isAssignableFrom(wanted))) return false;
        }
        return true;
    }

    private static Executable mostSpecific(List<Executable> fitting) {
        for (Executable best : fitting) {
            boolean beatsAll = true;
            for (Executable other : fitting) {
                for (int i = 0; i < best.getParameterCount() && other != best; i++) {
                    beatsAll &= Types.widens(best.getParameterTypes()[i], other.getParameterTypes()[i]);
                }
            }
            if (beatsAll) return best;
        }
        return null;
    }

    /** One for each parameter, of its type. */
    static List<Term> passed(Executable code, Term[] arguments) {
        Class<?>[] types = code.getParameterTypes();
        boolean spreads = !fits(code, arguments, Phase.BOXING) && fits(code, arguments, Phase.SPREAD);
        List<Term> passed = new ArrayList<>();
        for (int i = 0; i < types.length - (spreads ? 1 : 0); i++) passed.add(arguments[i].as(types[i]));
        if (!spreads) return passed;
        Class<?> array = types[types.length - 1];
        Term[] rest = Arrays.copyOfRange(arguments, types.length - 1, arguments.length);
        for (int i = 0; i < rest.length; i++) rest[i] = rest[i].as(array.getComponentType());
        passed.add(new Term(Term.Op.ARRAY, array, null, rest));
        return passed;
    }
}
