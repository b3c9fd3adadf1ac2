import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;

public class LoadedThenEvicted {
    public static void main(String[] args) throws Exception {
        Cache<String, String> cache = CacheBuilder.newBuilder().build();
        Thread loader = new Thread(() -> cache.asMap().computeIfAbsent("k", key -> "v"));
        loader.start();
        loader.join();
        cache.invalidate("k");
        cache.getIfPresent("k").length();
    }
}
