// mode: explore
// input: stdin 3
// expect: exception java.lang.IllegalStateException
// Input that follows a concrete start and a dictionary goes through direct buffers.
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

public class InflatedFromBuffer {
    public static void main(String[] args) throws Exception {
        Inflater inflater = new Inflater(true);
        ByteBuffer body = ByteBuffer.allocateDirect(8);
        try {
            inflater.setDictionary(new byte[] {'k', 'e', 'y'});
            inflater.setInput(new byte[] {0, 1, 0, -2, -1, '>'});
            inflater.inflate(body);
            inflater.setInput(ByteBuffer.allocateDirect(3).put(System.in.readNBytes(3)).flip());
            inflater.inflate(body);
        } catch (DataFormatException malformed) {
            return;
        }
        if (body.position() == 3 && body.get(1) == 'h' && body.get(2) == 'i') throw new IllegalStateException();
    }
}
