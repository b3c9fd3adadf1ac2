import java.lang.reflect.Method;
import java.util.StringJoiner;

/** Prints the JDK's release, and then each public method of the classes named: class, result, name, parameters. */
public class PublicMethods {
    public static void main(String[] names) throws ClassNotFoundException {
        System.out.println(Runtime.version().feature());
        for (String name : names) {
            for (Method method : Class.forName(name).getMethods()) {
                if (method.getDeclaringClass() == Object.class || method.isBridge() && isBridged(method)) continue;
                StringJoiner line = new StringJoiner(" ").add(name);
                line.add(method.getReturnType().getSimpleName()).add(method.getName());
                for (Class<?> type : method.getParameterTypes()) line.add(type.getSimpleName());
                System.out.println(line);
            }
        }
    }

    /** A bridge may also stand for a method that is inherited from a class which is not public. */
    static boolean isBridged(Method bridge) {
        for (Method other : bridge.getDeclaringClass().getDeclaredMethods()) {
            if (!other.isBridge() && other.getName().equals(bridge.getName())
                    && other.getParameterCount() == bridge.getParameterCount()) {
                return true;
            }
        }
        return false;
    }
}
