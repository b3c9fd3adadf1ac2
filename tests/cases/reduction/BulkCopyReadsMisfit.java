// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The copy succeeds in the moment at which the element has the right class.
public class BulkCopyReadsMisfit {
    public static void main(String[] args) {
        Object[] source = {1};
        new Thread(() -> {
            source[0] = "fits";
            source[0] = 1;
        }).start();
        try {
            System.arraycopy(source, 0, new String[1], 0, 1);
        } catch (ArrayStoreException expected) {
            return;
        }
        assert false;
    }
}
