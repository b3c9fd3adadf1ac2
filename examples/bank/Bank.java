/** Three transfers in a ring. Each holds its own account while it waits for the next. */
public class Bank {
    static class Account {
        int balance = 100;

        synchronized void deposit(int amount) {
            balance += amount;
        }

        synchronized void transfer(Account to, int amount) {
            balance -= amount;
            to.deposit(amount);
        }
    }

    public static void main(String[] args) {
        Account alice = new Account();
        Account bob = new Account();
        Account carol = new Account();
        new Thread(() -> bob.transfer(carol, 20), "teller").start();
        new Thread(() -> carol.transfer(alice, 30), "website").start();
        alice.transfer(bob, 10);
    }
}
