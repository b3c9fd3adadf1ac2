// mode: explore
// input: stdin 4
// expect: incomplete interned text
// A compare-and-set asks for identity too.
import java.util.concurrent.atomic.AtomicReference;

public class InternedSwapIsNoProof {
    public static void main(String[] args) throws Exception {
        String text = new String(System.in.readNBytes(4), "ISO-8859-1").intern();
        assert !new AtomicReference<>("\1\377\2\376").compareAndSet(text, null);
    }
}
