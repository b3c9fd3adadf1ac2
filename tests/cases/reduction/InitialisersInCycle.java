// mode: check
// grade: basic
// expect: deadlock
// Each thread claims one class and waits for the other, which needs a switch inside an initialiser.
public class InitialisersInCycle {
    static class First {
        static int value = Second.value + 1;
    }

    static class Second {
        static int value = First.value + 1;
    }

    public static void main(String[] args) {
        new Thread(() -> {
            assert First.value > 0;
        }).start();
        assert Second.value > 0;
    }
}
