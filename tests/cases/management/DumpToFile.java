// mode: run
// release: 25
// A dump in a file has the virtual threads too, which the other lists leave out.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.*;

public class DumpToFile {
    static class Key {}

    public static void main(String[] args) throws Exception {
        Key key = new Key();
        Thread other = Thread.ofVirtual().name("other").unstarted(() -> { synchronized (key) { key.notify(); } });
        Path file = Files.createTempDirectory("dump").resolve("threads.txt");
        synchronized (key) {
            other.start();
            while (other.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            System.out.println(Thread.getAllStackTraces().containsKey(other));
            System.out.println(ManagementFactory.getThreadMXBean().getThreadInfo(other.threadId()));
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        }
        String text = Files.readString(file);
        Files.delete(file);
        Files.delete(file.getParent());
        System.out.println(text.contains("\"other\" virtual BLOCKED"));
        text.lines().filter(line -> line.contains("$Key")).map(line -> line.replaceAll("@.*", "")).sorted().forEach(System.out::println);
    }
}
