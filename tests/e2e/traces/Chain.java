import java.util.concurrent.CompletableFuture;

public class Chain {
    public static void main(String[] args) {
        CompletableFuture<String> name = new CompletableFuture<>();
        CompletableFuture<Integer> length = name
            .thenApply(String::length);
        name.completeAsync(() -> null, task -> new Thread(task).start());
        length.join();
    }
}
