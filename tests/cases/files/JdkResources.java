// mode: run
// jars: gson.jar
// What the JDK reads for a program: resources, its own image, services, time zones and the source of randomness.
import java.io.InputStream;
import java.net.*;
import java.nio.file.*;
import java.nio.file.spi.FileSystemProvider;
import java.security.*;
import java.time.*;
import java.util.*;

public class JdkResources {
    static int digest(InputStream in) throws Exception {
        try (in) {
            return Arrays.hashCode(in.readAllBytes());
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(digest(JdkResources.class.getResourceAsStream("JdkResources.class")));
        System.out.println(digest(ClassLoader.getSystemResource("com/google/gson/Gson.class").openStream()));
        System.out.println(JdkResources.class.getResource("missing") + " " + Object.class.getResource("Object.class"));
        System.out.println(digest(Object.class.getResourceAsStream("Object.class")));
        System.out.println(digest(Files.newInputStream(Path.of(URI.create("jrt:/java.sql/java/sql/Date.class")))));
        System.out.println(ServiceLoader.load(FileSystemProvider.class).stream().map(p -> p.type().getName()).sorted().toList());
        System.out.println(Instant.ofEpochSecond(1720000000).atZone(ZoneId.of("Europe/Paris")));
        System.out.println(ZoneId.systemDefault().getRules().getOffset(Instant.EPOCH));
        System.out.println(System.getenv("PATH") + " " + InetAddress.getByAddress(new byte[] {10, 0, 0, 1}));
        System.out.println(new SecureRandom().nextLong() != new SecureRandom().nextLong());
        System.out.println(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(new byte[3])));
    }
}
