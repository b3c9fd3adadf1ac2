import com.google.common.collect.*;
public class SharedBag {
    public static void main(String[] a) throws Exception {
        Multiset<String> bag = HashMultiset.create();
        bag.add("x");
        Thread t = new Thread(() -> bag.add("x"));
        t.start();
        bag.add("x");
        t.join();
        assert bag.count("x") == 3;
    }
}
