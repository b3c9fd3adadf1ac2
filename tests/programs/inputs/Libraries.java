import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;
import com.google.common.hash.Hashing;
import com.google.common.io.*;
import com.google.common.util.concurrent.*;
import com.google.gson.*;
import com.google.gson.reflect.TypeToken;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.Executors;

/** Uses Guava and Gson where they lean on the JVM: reflection, Unsafe, weak references, threads and files. */
public class Libraries {
    static class Order {
        String item;
        double price;
        List<Order> parts;
        Thread.State state;

        Order(String item) {
            this.item = item;
        }

        @Subscribe
        public void hear(String event) {
            System.out.println(item + " heard " + event);
        }
    }

    public static void main(String[] args) throws Exception {
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        Map<String, Order> orders = gson.fromJson("{a: {item: 'desk', price: 1e2, state: NEW, parts: [{item: 'leg'}]}}",
                new TypeToken<Map<String, Order>>() {}.getType());
        Path file = Path.of("made/orders.json");
        MoreFiles.createParentDirectories(file);
        MoreFiles.asCharSink(file, StandardCharsets.UTF_8).write(gson.toJson(orders));
        System.out.println(MoreFiles.asByteSource(file).hash(Hashing.murmur3_128()) + " " + gson.toJson(orders));
        MoreFiles.deleteRecursively(file.getParent().toAbsolutePath());

        EventBus bus = new EventBus();
        bus.register(orders.get("a"));
        bus.post("sold");

        LoadingCache<Integer, String> cache = CacheBuilder.newBuilder().maximumSize(2).softValues().recordStats()
                .concurrencyLevel(1).build(CacheLoader.from(Integer::toBinaryString));
        ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newSingleThreadExecutor());
        List<ListenableFuture<String>> futures = new ArrayList<>();
        ImmutableList.of(1, 2, 1, 3, 2).forEach(key -> futures.add(pool.submit(() -> cache.get(key))));
        System.out.println(HashMultiset.create(Futures.allAsList(futures).get()) + " " + cache.stats().hitCount());
        pool.shutdown();
    }
}
