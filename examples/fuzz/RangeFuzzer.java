import com.code_intelligence.jazzer.api.FuzzedDataProvider;

/** A fuzz target for Jazzer, which cupper explores as it is. */
public class RangeFuzzer {
    /** The number of pages in a range such as "3-7". */
    static int pages(String range, int perSheet) {
        int dash = range.indexOf('-');
        if (dash < 0) return 1;
        int count = Integer.parseInt(range.substring(dash + 1)) - Integer.parseInt(range.substring(0, dash)) + 1;
        return count + perSheet % count;
    }

    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        int perSheet = data.consumeInt(1, 4);
        try {
            pages(data.consumeRemainingAsAsciiString(), perSheet);
        } catch (NumberFormatException expected) {
            // That is the proper answer to such text.
        }
    }
}
