// mode: check
// grade: basic
// expect: ok
// Seeded random edits of a graph with chains, cycles and garbage. The test builds compare its fingerprint with one that
// is made afresh, and every branch must find the graph as it was.
import gov.nasa.jpf.vm.Verify;

public class YoungGraphChurns {
    static final class Node {
        Node left, right;
        int value;
    }

    static Node[] roots;
    static long seed = 1;

    static int draw(int bound) {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        return (int) (seed >>> 33) % bound;
    }

    static Node wander(Node node) {
        for (int steps = draw(40); steps > 0 && node != null; steps--) {
            Node next = draw(4) == 0 ? node.right : node.left;
            if (next == null) break;
            node = next;
        }
        return node;
    }

    static Node edit(Node held) {
        int root = draw(roots.length);
        Node some = wander(roots[draw(roots.length)]), other = draw(2) == 0 ? held : wander(roots[root]);
        switch (some == null ? 0 : draw(9)) {
            case 0, 1, 2 -> {
                for (int i = draw(6); i >= 0; i--) {
                    Node fresh = new Node();
                    fresh.left = roots[root];
                    roots[root] = fresh;
                }
            }
            case 3 -> some.right = other;
            case 4 -> some.left = draw(4) == 0 ? other : some.left;
            case 5 -> roots[root] = draw(8) == 0 ? other : roots[root];
            case 6 -> some.value = some.hashCode() == 0 ? -1 : draw(3);
            case 7 -> held = some;
            default -> some.right = null;
        }
        return held;
    }

    static int signature() {
        int sum = 0;
        for (Node node : roots) {
            for (int i = 0; i < 200 && node != null; i++, node = node.left) sum = sum * 31 + node.value + 1;
        }
        return sum;
    }

    public static void main(String[] args) {
        seed += Verify.getInt(0, 3);
        roots = new Node[4];
        Node held = null;
        for (int branching = 0; branching < 3; branching++) {
            int before = signature();
            seed += Verify.getInt(0, 1);
            assert signature() == before;
            for (int step = 0; step < 120; step++) {
                for (int i = draw(3); i >= 0; i--) held = edit(held);
                Verify.breakTransition("edited");
            }
        }
    }
}
