// mode: check
// expect: ok
// A final field guarantees what it reaches, as of the constructor's end, though another race publishes such lists.
import java.util.ArrayList;
import java.util.List;

public class FinalFieldReachesFar {
    static List<String> newList() { return new ArrayList<>(); }

    static class Holder {
        final List<String> names = newList();

        Holder() { names.add("a"); }
    }

    static Holder shared;
    static List<String> bare;

    public static void main(String[] args) throws Exception {
        both(() -> { bare = newList(); shared = new Holder(); }, () -> {
            List<String> other = bare;
            Holder holder = shared;
            assert other == null || other.isEmpty();
            assert holder == null || holder.names.size() == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
