// mode: check
// grade: basic
// expect: ok
// The twin of InitialisersInCycle. Only one initialiser uses the other class.
public class InitialisersInChain {
    static class First {
        static int value = Second.value + 1;
    }

    static class Second {
        static int value = 1;
    }

    public static void main(String[] args) {
        new Thread(() -> {
            assert First.value > 0;
        }).start();
        assert Second.value > 0;
    }
}
