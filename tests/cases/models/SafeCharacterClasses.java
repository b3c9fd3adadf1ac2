// mode: explore
// input: stdin 4
// expect: ok
// The JDK's tests of characters are single conditions, and the right ones.
public class SafeCharacterClasses {
    public static void main(String[] args) throws Exception {
        int point = System.in.read() << 24 | System.in.read() << 16 | System.in.read() << 8 | System.in.read();
        char unit = (char) point;
        assert Character.isISOControl(point) == (point >= 0 && point < 32 || point >= 127 && point < 160);
        assert Character.isSurrogate(unit) == (unit >> 11 == 27);
        assert Character.isValidCodePoint(point) == (point >= 0 && point <= 0x10ffff);
    }
}
