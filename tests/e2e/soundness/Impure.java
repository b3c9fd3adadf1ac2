import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Each static method but `main` changes something, and each field of an Account can become negative. */
public class Impure {
    @SuppressWarnings("deprecation")
    static void bytes(String text, byte[] into) { text.getBytes(0, 1, into, 0); }
    static void locale(Locale locale) { Locale.setDefault(locale); }
    static void date(LocalDate date, StringBuilder into) { DateTimeFormatter.ISO_DATE.formatTo(date, into); }
    static int encoded(CharBuffer text) { return StandardCharsets.UTF_8.encode(text) == null ? 0 : 1; }
    static long spent(Stream<String> words) { return words.count(); }
    static long drained(LongAdder adder) { return adder.sumThenReset(); }
    static boolean stepped(Iterator<String> from) { return from.next() == null; }
    static void throughEntry(Map<String, String> map) { map.entrySet().forEach(entry -> entry.setValue("")); }
    static void throughArray(List<int[]> rows) { rows.toArray(new int[0][])[0][0] = 1; }
    static void throughOptional(int[] row) { Optional.of(row).stream().forEach(given -> given[0] = 1); }
    static void throughFormat(StringBuilder into) { new Formatter(into).format("x"); }
    static void throughView(int[] row) { List.of(row).subList(0, 1).listIterator().next()[0] = 1; }

    static final class Account {
        private int balance, fees;

        private Account() { }
        static Account open() { return new Account(); }

        List<Account> overdrawn(int count) {
            List<Account> accounts = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                Account account = new Account();
                account.balance = -1;
                accounts.add(account);
            }
            return accounts;
        }

        void charge(int[] amounts) { Arrays.stream(amounts).sorted().forEach(amount -> fees = amount); }
        void deposit(int amount) { if (amount > 0) balance = amount; }
        boolean isSound() { return balance >= 0 && fees >= 0; }
    }

    public static void main(String[] args) {
        bytes("a", new byte[1]);
        locale(Locale.getDefault());
        date(LocalDate.EPOCH, new StringBuilder());
        encoded(CharBuffer.wrap(""));
        spent(Stream.empty());
        drained(new LongAdder());
        stepped(List.of("a").iterator());
        throughEntry(new HashMap<>());
        throughArray(List.of(new int[] {1}));
        throughOptional(new int[] {1});
        throughFormat(new StringBuilder());
        throughView(new int[] {1});
        Account account = Account.open();
        account.overdrawn(0);
        account.charge(new int[0]);
        account.deposit(1);
        account.isSound();
    }
}
