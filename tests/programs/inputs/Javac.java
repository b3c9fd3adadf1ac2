/** The JDK's compiler, as a class on the class path. */
public class Javac {
    public static void main(String[] args) {
        System.exit(javax.tools.ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, args));
    }
}
