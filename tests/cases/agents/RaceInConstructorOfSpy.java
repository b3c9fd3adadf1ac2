// mode: check
// release: 17
// jars: mockito-core.jar byte-buddy.jar byte-buddy-agent.jar objenesis.jar
// expect: exception java.lang.AssertionError
// Making a mock is quiet, but the constructor that it runs is the program's, and so is what that asks of the JDK.
import static org.mockito.Mockito.spy;

import java.util.ArrayList;
import java.util.List;

public class RaceInConstructorOfSpy {
    static final List<String> names = new ArrayList<>(4);

    public static class Named {
        public Named() { names.add("name"); }
    }

    public static void main(String[] args) throws InterruptedException {
        spy(Named.class);
        Thread other = new Thread(() -> spy(Named.class));
        other.start();
        spy(Named.class);
        other.join();
        assert names.size() == 3;
    }
}
