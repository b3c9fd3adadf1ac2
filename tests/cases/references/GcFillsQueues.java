// mode: check
// expect: ok
// Weak and phantom references are enqueued once, and a map forgets just the keys that have gone.
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

public class GcFillsQueues {
    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object key = new Object(), kept = new Object();
        Reference<Object> weak = new WeakReference<>(key, queue), phantom = new PhantomReference<>(key, queue);
        Map<Object, Integer> map = new WeakHashMap<>();
        map.put(key, 1);
        map.put(kept, 2);
        Thread reaper = new Thread(() -> {
            try {
                assert Set.of(queue.remove(), queue.remove()).equals(Set.of(weak, phantom)) && queue.poll() == null;
            } catch (InterruptedException impossible) {
                throw new IllegalStateException(impossible);
            }
        });
        reaper.start();
        key = null;
        System.gc();
        reaper.join();
        assert map.size() == 1 && map.get(kept) == 2;
    }
}
