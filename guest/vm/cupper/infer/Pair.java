package cupper.infer;

/** An entry of a map. */
final class Pair implements java.util.Map.Entry<Object, Object> {
    private final Object key;
    private final Object value;

    Pair(Object key, Object value) {
        this.key = key;
        this.value = value;
    }

    @Override
    public Object getKey() {
        return key;
    }

    @Override
    public Object getValue() {
        return value;
    }

    @Override
    public Object setValue(Object next) {
        throw Items.giveUp("it changes a map through an entry");
    }
}
