// mode: explore
// input: args 1 1
// expect: incomplete the native method
// prints: ()V, at UnsupportedNamesOnePlace.main(UnsupportedNamesOnePlace.java:9) (
public class UnsupportedNamesOnePlace {
    static native void work();

    public static void main(String[] args) {
        if (args[0].equals("w")) work();
    }
}
