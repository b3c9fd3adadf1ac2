// mode: check
// expect: incomplete at UnsupportedNamesItsCaller.list(UnsupportedNamesItsCaller.java:5)
public class UnsupportedNamesItsCaller {
    static void list() throws Exception {
        new ProcessBuilder("true").start();
    }

    public static void main(String[] args) throws Exception {
        list();
    }
}
