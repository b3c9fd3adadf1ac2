package cupper.infer;

/** An entry of a map. Whether it shows later changes depends on the map's class. */
final class Pair implements java.util.Map.Entry<Object, Object> {
    private final java.util.Collection<?> entries;
    private final int version;
    private final Object key;
    private final Object value;

    Pair(java.util.Collection<?> entries, Object key, Object value) {
        this.entries = entries;
        version = Items.version(entries);
        this.key = key;
        this.value = value;
    }

    @Override
    public Object getKey() {
        Items.requireVersion(entries, version);
        return key;
    }

    @Override
    public Object getValue() {
        Items.requireVersion(entries, version);
        return value;
    }

    @Override
    public Object setValue(Object next) {
        throw Items.giveUp("it changes a map through an entry");
    }
}
