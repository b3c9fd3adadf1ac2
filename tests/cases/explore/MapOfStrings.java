// mode: explore
// input: args 1 8
// expect: exception java.lang.NullPointerException
// A symbolic key must match one in a HashMap, by hash and then by content.
import java.util.HashMap;
import java.util.Map;

public class MapOfStrings {
    public static void main(String[] args) throws Exception {
        Map<String, String> homes = new HashMap<>();
        homes.put("root", "/root");
        homes.put("nobody", null);
        homes.put("guest", "/tmp");
        if (homes.containsKey(args[0])) System.out.println(homes.get(args[0]).length());
    }
}
