// mode: explore
// input: stdin 40
// expect: ok
// A stored block gives its bytes as they are.
import java.util.zip.Inflater;

public class SafeStoredBlock {
    public static void main(String[] args) throws Exception {
        byte[] content = System.in.readNBytes(40), body = new byte[50];
        Inflater inflater = new Inflater(true);
        inflater.setInput(new byte[] {1, 40, 0, ~40, -1});
        assert inflater.inflate(body) == 0;
        inflater.setInput(content);
        assert inflater.inflate(body, 3, 47) == 40 && inflater.finished();
        for (int i = 0; i < content.length; i++) assert body[3 + i] == content[i];
    }
}
