// mode: check
// expect: incomplete notices of collections
// Under java the listener is called, and the assertion fails.
import java.lang.management.*;
import javax.management.*;

public class CollectionListenerIsNoProof {
    static volatile boolean wasTold;

    public static void main(String[] args) throws Exception {
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans())
            ((NotificationEmitter) collector).addNotificationListener((notice, given) -> wasTold = true, null, null);
        System.gc();
        Thread.sleep(500);
        assert !wasTold;
    }
}
