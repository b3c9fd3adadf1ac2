// mode: check
// expect: ok
// Under each assignment the hashes are distinct and keep their values, and equal tables agree in their order.
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public class HashesStayConsistent {
    public static void main(String[] args) throws Exception {
        List<Object> keys = new ArrayList<>(List.of(Thread.State.NEW, String.class, HashesStayConsistent.class, new Object()));
        int before = keys.get(3).hashCode();
        for (int i = 0; i < 40; i++) keys.add(new Object());
        Set<Object> one = new HashSet<>(keys);
        Thread other = new Thread(() -> {
            assert new ArrayList<>(new HashSet<>(keys)).equals(new ArrayList<>(one));
            assert Set.of(keys.get(5), keys.get(6)).iterator().next() == Set.of(keys.get(6), keys.get(5)).toArray()[1];
        });
        other.start();
        assert Set.copyOf(keys).containsAll(one) && one.containsAll(keys) && keys.get(3).hashCode() == before;
        assert one.stream().map(System::identityHashCode).distinct().count() == keys.size();
    }
}
