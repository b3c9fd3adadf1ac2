import java.util.*;
import java.util.function.*;

/** New objects: their identity, their classes, and changes to them after they got a name. */
public class Made {
    static final class Cell {
        int number;
        Cell(int number) { this.number = number; }
    }

    static final class Holder {
        final String[] words;
        Holder(String text) { words = text.split(","); }
    }

    static List<Cell> changedAfterCopy(int number) {
        Cell cell = new Cell(number);
        List<Cell> cells = new ArrayList<>(Arrays.asList(cell, null));
        cell.number++;
        return cells;
    }

    static Holder changedInside(String text) {
        Holder holder = new Holder(text);
        Arrays.sort(holder.words);
        return holder;
    }

    static int twiceInArray(int number) {
        Cell cell = new Cell(number);
        return new HashSet<>(Arrays.asList(cell, cell)).size();
    }

    static boolean classOfClone(Object[] items) { return items.clone() instanceof String[]; }
    static boolean classOfCopy(Object[] items) { return Arrays.copyOf(items, 1).getClass() == Object[].class; }

    static Cell cellFromCopy(int index) {
        Cell[] cells = {new Cell(1), new Cell(2)};
        cells.clone()[index].number = 7;
        return cells[0];
    }

    interface Measure extends ToIntFunction<Object> {
        int applyAsInt(String text);
        @Override default int applyAsInt(Object item) { return -1; }
    }

    static int overloaded(String text) {
        ToIntFunction<Object> measure = (Measure) given -> 1;
        return measure.applyAsInt(text);
    }

    public static void main(String[] args) {
        changedAfterCopy(1);
        changedInside("b,a");
        twiceInArray(1);
        for (Object[] items : new Object[][] {new Object[1], new String[1]}) {
            classOfClone(items);
            classOfCopy(items);
        }
        for (int i = 0; i < 2; i++) cellFromCopy(i);
        overloaded("a");
    }
}
