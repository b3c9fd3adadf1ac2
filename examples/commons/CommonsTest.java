import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.apache.commons.lang3.Range;
import org.apache.commons.lang3.math.Fraction;
import org.apache.commons.lang3.mutable.MutableInt;
import org.junit.Test;

/** Tests of three classes of Apache Commons Lang, for inferring the contracts of a library. */
public class CommonsTest {
    @Test
    public void fractionsAreMadeAndReduced() {
        assertEquals(-3, Fraction.getFraction(3, -4).getNumerator());
        assertEquals(4, Fraction.getFraction(3, 4).getDenominator());
        assertEquals(7, Fraction.getFraction(1, 3, 4).getNumerator());
        assertEquals(Fraction.TWO_THIRDS, Fraction.getReducedFraction(12, 18));
        assertEquals(Fraction.ONE_HALF, Fraction.getFraction(50, 100).reduce());
        assertEquals(Fraction.THREE_QUARTERS, Fraction.getFraction(0.75));
        assertEquals(Fraction.ONE_THIRD, Fraction.getFraction("1/3"));
        assertThrows(ArithmeticException.class, () -> Fraction.getFraction(1, 0));
    }

    @Test
    public void fractionsDoArithmetic() {
        for (int top = -4; top <= 4; top++) {
            Fraction value = Fraction.getReducedFraction(top, 6);
            assertEquals(value, value.add(Fraction.ONE_THIRD).subtract(Fraction.ONE_THIRD).reduce());
            assertEquals(value, value.multiplyBy(Fraction.TWO_FIFTHS).divideBy(Fraction.TWO_FIFTHS));
            assertEquals(value.abs(), value.negate().abs());
            assertEquals(Integer.signum(top), value.compareTo(Fraction.ZERO));
            assertEquals(top * top / 36.0, value.pow(2).doubleValue(), 1e-9);
        }
        assertEquals(Fraction.getFraction(-3, 2), Fraction.getFraction(-2, 3).invert());
        assertThrows(ArithmeticException.class, Fraction.ZERO::invert);
    }

    @Test
    public void fractionsConvert() {
        Fraction value = Fraction.getFraction(7, 2);
        assertEquals(3, value.intValue());
        assertEquals(3, value.getProperWhole());
        assertEquals(1, value.getProperNumerator());
        assertEquals("7/2", value.toString());
        assertEquals("3 1/2", value.toProperString());
        assertEquals(value.hashCode(), Fraction.getFraction(7, 2).hashCode());
    }

    @Test
    public void rangesHoldAndMeet() {
        Range<Integer> range = Range.between(9, 2);
        assertEquals(2, (int) range.getMinimum());
        assertEquals(9, (int) range.getMaximum());
        for (int value : new int[] {1, 2, 5, 9, 10}) {
            assertEquals(value >= 2 && value <= 9, range.contains(value));
            assertEquals(value < 2, range.isAfter(value));
            assertEquals(value > 9, range.isBefore(value));
            assertEquals(value < 2 ? -1 : value > 9 ? 1 : 0, range.elementCompareTo(value));
        }
        assertFalse(range.contains(null));
        assertTrue(range.containsRange(Range.is(4)));
        assertFalse(range.isOverlappedBy(Range.between(10, 12)));
        assertEquals(Range.between(7, 9), range.intersectionWith(Range.between(7, 20)));
        assertThrows(IllegalArgumentException.class, () -> range.intersectionWith(Range.is(0)));
        assertEquals("[2..9]", range.toString());
    }

    @Test
    public void mutableIntsChange() {
        MutableInt value = new MutableInt(5);
        value.increment();
        value.add(4);
        value.subtract(Integer.valueOf(3));
        assertEquals(7, value.getAndIncrement());
        assertEquals(7, value.decrementAndGet());
        assertEquals(9, value.addAndGet(2));
        value.setValue(12);
        assertEquals(new MutableInt("12"), value);
        assertFalse(value.equals("12"));
        assertTrue(value.compareTo(new MutableInt()) > 0);
        assertTrue(value.compareTo(new MutableInt(20)) < 0);
        assertEquals(0, value.compareTo(value));
        assertEquals(12L, value.longValue());
        assertEquals("12", value.toString());
    }
}
