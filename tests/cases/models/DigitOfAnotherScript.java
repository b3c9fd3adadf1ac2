// mode: explore
// input: stdin 2
// expect: exception java.lang.IllegalStateException
// Character's tables are followed beyond Latin-1.
public class DigitOfAnotherScript {
    public static void main(String[] args) throws Exception {
        char letter = (char) (System.in.read() << 8 | System.in.read());
        if (letter > 0x1000 && Character.isDigit(letter) && Character.digit(letter, 10) == 7)
            throw new IllegalStateException();
    }
}
