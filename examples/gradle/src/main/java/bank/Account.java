package bank;

/** A transfer locks both accounts, but in the order of its arguments. */
public class Account {
    private int balance;

    public Account(int balance) {
        this.balance = balance;
    }

    public synchronized void transferTo(Account other, int amount) {
        balance -= amount;
        other.deposit(amount);
    }

    public synchronized void deposit(int amount) {
        balance += amount;
    }

    public synchronized int balance() {
        return balance;
    }
}
