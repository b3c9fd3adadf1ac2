// mode: check
// jars: lucene-core-8.7.0.jar
// expect: ok
// prints: fixed random values inside libraries
// Lucene asks for HotSpot's flags, and seeds its identifiers from /dev/urandom.
import org.apache.lucene.util.RamUsageEstimator;
import org.apache.lucene.util.StringHelper;

public class LibraryReadsRandomDevice {
    public static void main(String[] args) {
        assert RamUsageEstimator.COMPRESSED_REFS_ENABLED && RamUsageEstimator.NUM_BYTES_OBJECT_ALIGNMENT == 8;
        assert !java.util.Arrays.equals(StringHelper.randomId(), StringHelper.randomId());
    }
}
