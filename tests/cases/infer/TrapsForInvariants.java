// mode: infer
// class: Leaky
// impure: rarelyWrites
// pure: cells

import java.util.ArrayList;
import java.util.List;

/** Things that hold in every test and are false all the same. */
public class TrapsForInvariants {
    static class Leaky {
        private final int[] cells = new int[4];
        private int used;
        private int level;
        private int hits;

        int[] cells() {
            return cells;
        }

        void add(int value) {
            if (used < 4) cells[used++] = value;
        }

        void neverTested(int to) {
            level = to;
        }

        int rarelyWrites(int x) {
            if (x == 3) hits--;
            return x;
        }
    }

    static class HalfDone {
        private int low;
        private int high;

        void widen(int[] log) {
            if (high > 100) return;
            low++;
            log[0] = low;
            high++;
        }
    }

    static class Base {
        int weight = 1;

        int cost() {
            return weight;
        }

        int total(int n) {
            return n * cost();
        }
    }

    static class Heavy extends Base {
        @Override
        int cost() {
            return super.cost() + 10;
        }

        void drop() {
            weight = 0;
        }
    }

    static class Bag {
        private final List<Object> items = new ArrayList<>();
        private int changes;

        int size() {
            return items.size();
        }

        int add(Object item) {
            int before = items.size();
            items.add(item);
            changes++;
            return items.size() - before;
        }

        Object first() {
            return items.isEmpty() ? null : items.get(0);
        }
    }

    static class Link {
        Link next;
        int value;

        void append(Link other) {
            other.next = next;
            next = other;
            other.value = value + 1;
            value = other.next == null ? 0 : other.next.value;
        }

        void raise(Link other, int[] by) {
            for (int step : by) other.value += step;
        }

        int sum(int most) {
            return most <= 0 || most > 9 || next == null ? value : value + next.sum(most - 1);
        }
    }

    record Point(int x, int y) {
        Point {
            if (x < 0) throw new IllegalArgumentException("x");
        }

        Point moved(int by) {
            return new Point(x + by, y);
        }
    }

    public static void main(String[] args) {
        Leaky leaky = new Leaky();
        for (int i = 0; i < 5; i++) leaky.add(i);
        leaky.cells();
        leaky.rarelyWrites(1);
        new HalfDone().widen(new int[1]);
        new Base().total(2);
        new Heavy().total(3);
        Bag bag = new Bag();
        bag.first();
        bag.add("x");
        bag.first();
        bag.size();
        Link link = new Link();
        link.append(new Link());
        link.append(new Link());
        link.raise(link, new int[] {1, 2});
        link.sum(5);
        new Point(1, 2).moved(3).x();
    }
}
