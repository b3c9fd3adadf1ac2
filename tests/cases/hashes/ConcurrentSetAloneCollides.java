// mode: check
// expect: exception java.lang.AssertionError
// No other table is iterated, so this one must make the search try other hashes.
public class ConcurrentSetAloneCollides {
    public static void main(String[] args) throws Exception {
        java.util.Set<Object> set = java.util.concurrent.ConcurrentHashMap.newKeySet();
        Object[] keys = new Object[7];
        for (int i = 0; i < keys.length; i++) {
            set.add(keys[i] = new Object());
        }
        int inOrder = 0;
        for (Object key : set) {
            inOrder += key == keys[inOrder] ? 1 : 0;
        }
        assert inOrder < keys.length;
    }
}
