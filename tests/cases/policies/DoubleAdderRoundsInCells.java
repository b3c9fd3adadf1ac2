// mode: check
// expect: exception java.lang.AssertionError
// Added to the large sum one by one, the small terms vanish. After a collision they meet in a cell, and do not.
import java.util.concurrent.atomic.DoubleAdder;

public class DoubleAdderRoundsInCells {
    public static void main(String[] args) throws Exception {
        DoubleAdder sum = new DoubleAdder();
        Thread other = new Thread(() -> sum.add(0x1p53));
        other.start();
        sum.add(1);
        other.join();
        sum.add(1);
        assert sum.sum() == 0x1p53;
    }
}
