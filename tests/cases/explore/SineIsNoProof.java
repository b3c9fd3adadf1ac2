// mode: explore
// input: stdin 1
// expect: incomplete
// options: --time-limit 1
// No solver knows the sine, so it proves nothing.
public class SineIsNoProof {
    public static void main(String[] args) throws Exception {
        assert Math.sin(System.in.read()) <= 1;
    }
}
