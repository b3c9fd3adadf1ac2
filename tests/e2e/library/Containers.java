import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

class Containers extends Scenario {
    static void handOver(BlockingQueue<Integer> queue) throws Exception {
        together(() -> {
            queue.put(1);
            queue.put(2);
        }, () -> queue.put(3), () -> {
            assert queue.take() + queue.take() + queue.take() == 6;
        });
    }

    static void okArrayQueue() throws Exception {
        handOver(new ArrayBlockingQueue<>(1));
    }

    static void okFairArrayQueue() throws Exception {
        handOver(new ArrayBlockingQueue<>(1, true));
    }

    static void okLinkedQueue() throws Exception {
        handOver(new LinkedBlockingQueue<>(2));
    }

    static void okLinkedDeque() throws Exception {
        handOver(new LinkedBlockingDeque<>(1));
    }

    static void okPriorityQueue() throws Exception {
        handOver(new PriorityBlockingQueue<>());
    }

    static void okSynchronousQueue() throws Exception {
        handOver(new SynchronousQueue<>());
    }

    static void okTransferQueue() throws Exception {
        handOver(new LinkedTransferQueue<>());
    }

    static void failsToOfferDirectly() throws Exception {
        BlockingQueue<Integer> queue = new SynchronousQueue<>();
        together(queue::take, () -> {
            assert queue.offer(1);
        });
    }

    static void okDeque() throws Exception {
        Deque<Integer> deque = new ConcurrentLinkedDeque<>();
        together(() -> deque.addFirst(1), () -> deque.addLast(2), () -> {
            deque.addLast(3);
            assert deque.pollFirst() != null;
        });
        assert deque.size() == 2;
    }

    static void okCopyOnWrite() throws Exception {
        CopyOnWriteArrayList<Integer> list = new CopyOnWriteArrayList<>();
        together(() -> list.addIfAbsent(1), () -> list.addIfAbsent(1), () -> {
            for (int item : list) assert item == 1;
        });
        assert list.size() == 1;
    }

    static void okMapOfAdders() throws Exception {
        Map<String, LongAdder> counts = new ConcurrentHashMap<>();
        Body count = () -> {
            for (String word : List.of("a", "b", "a")) counts.computeIfAbsent(word, key -> new LongAdder()).increment();
        };
        together(count, count, count);
        assert counts.get("a").sum() == 6 && counts.size() == 2;
    }

    static void okMapGrows() throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>(1);
        together(() -> {
            for (int i = 0; i < 4; i++) map.put(i, i);
        }, () -> {
            map.put(4, 4);
            for (int key : map.keySet()) assert map.get(key) == key;
        });
        assert map.size() == 5;
    }

    static void failsAsSizeLags() throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        together(() -> map.put(1, 1), () -> {
            assert !map.containsKey(1) || map.size() == 1;
        });
    }

    static void failsAsOthersSeeTheCallback() throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        together(() -> map.computeIfAbsent(1, key -> shared = 1), () -> {
            assert shared == 0 || map.containsKey(1);
        });
    }

    static void failsAsTheCallbackLetsGo() throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        CountDownLatch loading = new CountDownLatch(1);
        together(() -> map.computeIfAbsent(1, key -> {
            loading.countDown();
            return 1;
        }), () -> {
            loading.await();
            assert map.containsKey(1);
        });
    }

    static void okAccumulator() throws Exception {
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        DoubleAdder total = new DoubleAdder();
        Body add = () -> {
            most.accumulate(2);
            total.add(1);
        };
        together(add, add, add);
        assert most.get() == 2 && total.sum() == 3;
    }

    static void failsToResetExactly() throws Exception {
        LongAdder adder = new LongAdder();
        together(adder::increment, () -> {
            shared += (int) adder.sum();
            adder.reset();
        });
        assert shared + adder.sum() == 1;
    }

    static void failsOnSynchronizedList() throws Exception {
        List<Integer> list = Collections.synchronizedList(new ArrayList<>());
        Body add = () -> {
            if (!list.contains(1)) list.add(1);
        };
        together(add, add);
        assert list.size() == 1;
    }
}
