// mode: check
// expect: ok
// options: --add-opens java.base/java.util.concurrent=ALL-UNNAMED
// A private lock that the program has taken out by reflection has its real queue for the library too.
import java.lang.reflect.Field;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

public class InspectsAQueuesPrivateLock {
    public static void main(String[] args) throws Exception {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        Field field = ArrayBlockingQueue.class.getDeclaredField("lock");
        field.setAccessible(true);
        ReentrantLock lock = (ReentrantLock) field.get(queue);
        lock.lock();
        Thread producer = new Thread(() -> queue.offer(1));
        producer.start();
        while (!lock.hasQueuedThreads()) Thread.yield();
        assert queue.isEmpty();
        lock.unlock();
        producer.join();
        assert queue.size() == 1;
    }
}
