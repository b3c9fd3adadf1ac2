import com.code_intelligence.jazzer.api.Autofuzz;
import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.api.FuzzerSecurityIssueHigh;
import com.code_intelligence.jazzer.api.Jazzer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Targets in the style of libFuzzer. */
public class Fuzzers {
    public static class Provided {
        private static int initialisations;
        private static String word;

        public static void fuzzerInitialize() {
            throw new IllegalStateException("the one with arguments comes first");
        }

        public static void fuzzerInitialize(String[] arguments) {
            initialisations++;
            word = arguments[0];
        }

        public static void fuzzerTestOneInput(FuzzedDataProvider data) {
            assert initialisations == 1;
            Jazzer.exploreState((byte) 1, 2);
            if (data.consumeInt(5, 1000) == 777 && data.consumeAsciiString(2).equals(word)) {
                throw new FuzzerSecurityIssueHigh("found");
            }
        }
    }

    public static class Bytes {
        public static void main(String[] arguments) {
            throw new UnsupportedOperationException();
        }

        public static void fuzzerTestOneInput(byte[] data) {
            if (data.length == 3 && data[2] == '"') throw new IllegalStateException();
        }
    }

    public static class Empty {
        public static void fuzzerTestOneInput(byte[] data) {
            data[0]++;
        }
    }

    public static class Unready {
        public static void fuzzerInitialize() {
            System.exit(2);
        }

        public static void fuzzerTestOneInput(byte[] data) {}
    }

    public static class Leaks {
        private static boolean isOpen;

        public static void fuzzerTestOneInput(byte[] data) {
            isOpen = data.length == 1 && data[0] == 9;
        }

        public static void fuzzerTearDown() {
            if (isOpen) throw new IllegalMonitorStateException();
        }
    }

    public static class Swallows {
        public static void fuzzerTestOneInput(byte[] data) {
            try {
                if (data.length == 2) Jazzer.reportFindingFromHook(new FuzzerSecurityIssueHigh("caught"));
            } catch (RuntimeException ignored) {
                // It counts all the same.
            }
        }
    }

    public static class Pooled {
        private static final ExecutorService POOL = Executors.newSingleThreadExecutor();

        public static void fuzzerTestOneInput(byte[] data) throws Exception {
            POOL.submit(() -> data.length).get();
        }
    }

    public static class Detached {
        public static void fuzzerTestOneInput(byte[] data) {
            if (data.length == 1) new Thread(() -> data[1]++).start();
        }
    }

    public static class Automatic {
        public static void fuzzerTestOneInput(FuzzedDataProvider data) {
            Autofuzz.consume(data, String.class);
        }
    }

    /** Throws what it reads, as the calls in its arguments say. */
    public static class Echo {
        private static String[] calls;

        public static void fuzzerInitialize(String[] arguments) {
            calls = arguments;
        }

        public static void fuzzerTestOneInput(FuzzedDataProvider data) {
            if (data.remainingBytes() == 0) return;
            StringBuilder values = new StringBuilder();
            for (String call : calls) values.append(Arrays.deepToString(new Object[] {read(data, call)}));
            throw new IllegalStateException(values.append(data.remainingBytes()).toString());
        }

        private static Object read(FuzzedDataProvider data, String call) {
            switch (call) {
                case "int": return data.consumeInt();
                case "range": return data.consumeInt(-100, 1000);
                case "byte": return data.consumeByte((byte) -100, (byte) 100);
                case "long": return data.consumeLong(-5, 1L << 40);
                case "boolean": return data.consumeBoolean();
                case "char": return (int) data.consumeCharNoSurrogates();
                case "float": return data.consumeFloat();
                case "double": return data.consumeRegularDouble(-1, 1);
                case "shorts": return data.consumeShorts(2);
                case "pick": return data.pickValues(List.of(1, 2, 3, 4), 2);
                case "string": return data.consumeString(4).chars().toArray();
                case "ascii": return data.consumeAsciiString(4).chars().toArray();
                default: return data.consumeRemainingAsString().chars().toArray();
            }
        }
    }
}
