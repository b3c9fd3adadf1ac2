package cupper.infer;

import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The iterator of a collection. */
final class Cursor implements Iterator<Object> {
    private final Collection<?> items;
    private final int version;
    private int index;

    Cursor(Collection<?> items) {
        this.items = items;
        version = Items.version(items);
    }

    @Override
    public boolean hasNext() {
        Items.requireVersion(items, version);
        return index < items.size();
    }

    @Override
    public Object next() {
        if (!hasNext()) throw new NoSuchElementException();
        return Items.get(items, index++);
    }

    @Override
    public void remove() {
        throw Items.giveUp("it changes a collection through an iterator");
    }
}
