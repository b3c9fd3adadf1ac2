// mode: check
// expect: incomplete in a method reference of UnsupportedNamesItsAuthor
// The thread has no frame of the program's.
public class UnsupportedNamesItsAuthor {
    static native void work();

    public static void main(String[] args) {
        new Thread(UnsupportedNamesItsAuthor::work).start();
    }
}
