// mode: check
// expect: exception java.lang.AssertionError
// Two threads at one place are no twins if one has read what the other has not.
public class EqualThreadsKnowDifferentThings {
    static int x;

    static void update() {
        if (x == 0) x = 7;
        x++;
    }

    public static void main(String[] args) throws Exception {
        Thread first = new Thread(EqualThreadsKnowDifferentThings::update), second = new Thread(EqualThreadsKnowDifferentThings::update);
        first.start();
        second.start();
        first.join();
        second.join();
        assert x != 2;
    }
}
