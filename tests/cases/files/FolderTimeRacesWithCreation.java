// mode: check
// expect: exception java.lang.AssertionError
// The threads share nothing but the folder's time.
import java.io.File;
import java.nio.file.Files;

public class FolderTimeRacesWithCreation {
    public static void main(String[] args) throws Exception {
        File folder = Files.createTempDirectory("watched").toFile();
        folder.setLastModified(1000);
        new Thread(() -> new File(folder, "new").mkdir()).start();
        assert folder.lastModified() == 1000;
    }
}
