import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The first argument names a way to put the second into a file's path. */
public class Paths {
    static final Path STORE = Path.of("store");

    static void unzip(String archive, boolean checks) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new FileInputStream(archive))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                File file = new File("store", entry.getName());
                if (checks && !file.toPath().normalize().startsWith(STORE)) return;
                if (file.getParentFile() != null) file.getParentFile().mkdirs();
                new FileOutputStream(file).close();
            }
        }
    }

    static void use(String way, String text) throws IOException {
        switch (way) {
            case "read" -> new FileInputStream("store/" + text).close();
            case "list" -> new File("store", text).list();
            case "delete" -> Files.delete(STORE.resolve(text));
            case "absolute" -> {
                if (!text.contains("..")) Files.writeString(STORE.resolve(text).resolve("log"), "x");
            }
            case "normalised" -> Files.newDirectoryStream(STORE.toAbsolutePath().resolve(text).normalize()).close();
            case "canonical" -> new File("store", text).getCanonicalFile().list();
            case "probed" -> {
                File file = new File("store", text);
                if (file.exists()) file.delete();
            }
            case "stripped" -> new FileOutputStream("store/" + text.replace("../", "") + "x").close();
            case "named" -> new FileInputStream(new File(text).getAbsoluteFile()).close();
            case "checked" -> {
                Path path = STORE.resolve(text);
                if (path.normalize().startsWith(STORE)) Files.readAllBytes(path);
            }
            case "last" -> new FileInputStream(new File("store", new File(text).getName() + ".txt")).close();
            case "unzip", "unzipChecked" -> unzip(text, !way.equals("unzip"));
            default -> throw new AssertionError(way);
        }
    }

    public static void main(String[] args) {
        try {
            use(args[0], args[1]);
        } catch (IOException | IllegalArgumentException refused) {
            return;
        }
    }
}
