// mode: explore
// input: file 9
// expect: exception java.lang.NegativeArraySizeException
// Properties.load, then a number out of it.
import java.io.FileInputStream;
import java.util.Properties;

public class PropertiesPort {
    public static void main(String[] args) throws Exception {
        Properties settings = new Properties();
        try (FileInputStream in = new FileInputStream(args[0])) {
            settings.load(in);
            String size = settings.getProperty("size");
            if (size != null && size.length() < 4) System.out.println(new byte[Integer.parseInt(size)].length);
        } catch (IllegalArgumentException malformed) {
            return;
        }
    }
}
