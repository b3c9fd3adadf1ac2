// mode: infer
// class: Interval
// ideal: invariant: low <= high
// ideal: <init>: from > to ==> \throws IllegalArgumentException
// ideal: <init>: from <= to ==> low == from && high == to
// ideal: contains: \result == (low <= x && x <= high)
// ideal: overlaps: other == null ==> \throws NullPointerException
// ideal: overlaps: other != null ==> \result == (low <= other.high && other.low <= high)
// ideal: hull: other == null ==> \throws NullPointerException
// ideal: hull: other != null ==> \fresh(\result) && \result.low == Math.min(low, other.low) && \result.high == Math.max(high, other.high)
// ideal: equals: \result == (o instanceof Interval && ((Interval) o).low == low && ((Interval) o).high == high)
// pure: contains overlaps hull equals
// covers: contains overlaps hull equals

/** An immutable value class. */
public class Intervals {
    static final class Interval {
        final int low;
        final int high;

        Interval(int from, int to) {
            if (from > to) throw new IllegalArgumentException("reversed");
            low = from;
            high = to;
        }

        boolean contains(int x) {
            return low <= x && x <= high;
        }

        boolean overlaps(Interval other) {
            return low <= other.high && other.low <= high;
        }

        Interval hull(Interval other) {
            return new Interval(Math.min(low, other.low), Math.max(high, other.high));
        }

        @Override
        public boolean equals(Object o) {
            return o instanceof Interval other && other.low == low && other.high == high;
        }
    }

    public static void main(String[] args) {
        Interval[] all = {new Interval(0, 3), new Interval(0, 9), new Interval(5, 6), null};
        for (int i = 0; i < 3; i++) {
            all[i].contains(4);
            for (Interval other : all) {
                all[i].equals(other);
                for (Runnable test : new Runnable[] {() -> all[2].overlaps(other), () -> all[0].overlaps(other),
                        () -> all[0].hull(other), () -> new Interval(2, 1)}) {
                    try {
                        test.run();
                    } catch (NullPointerException | IllegalArgumentException expected) {
                        // no other, or reversed ends
                    }
                }
            }
        }
    }
}
