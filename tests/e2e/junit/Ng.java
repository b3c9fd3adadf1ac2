import static org.testng.Assert.assertEquals;
import static org.testng.Assert.fail;

import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.testng.IRetryAnalyzer;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.annotations.*;

public class Ng {
    static int classSetUps;
    int count;
    boolean isOpen;

    @BeforeClass
    public void setUpClass() {
        classSetUps++;
    }

    @BeforeMethod
    public void setUp() {
        count = 10;
    }

    @Test
    public void isSetUp() {
        assertEquals(classSetUps++ + count, 11);
    }

    @Test
    public void losesAnUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        assertEquals(count, 12);
    }

    @DataProvider
    Object[][] numbers() {
        return new Object[][] {{0}, {1}, {2}};
    }

    @Test(dataProvider = "numbers")
    public void isEven(int number) {
        assertEquals(classSetUps++, 1);
        assertEquals(number % 2, 0);
    }

    @Test(expectedExceptions = IllegalStateException.class)
    public void throwsAsExpected() {
        throw new IllegalStateException();
    }

    @Test(expectedExceptions = IllegalStateException.class)
    public void throwsNothing() {}

    @Test(groups = "first")
    public void opens() {
        isOpen = true;
    }

    @Test(dependsOnGroups = "first")
    public void reads() {
        assertEquals(isOpen, true);
    }

    @Test(dependsOnMethods = "reads")
    public void closes() {
        assertEquals(isOpen, true);
    }

    @Test(timeOut = 5000)
    public void endsInTime() {}

    @Test(timeOut = 5000)
    public void hangs() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    @Test(enabled = false)
    public void disabled() {
        fail();
    }

    @Test
    public void skips() {
        throw new SkipException("not today");
    }

    @Test(dependsOnMethods = "skips")
    public void followsSkipped() {
        fail();
    }

    /** TestNG itself reports none of these as a failed test. */
    @Listeners(Forgiving.class)
    public static class Swallowed {
        int runs;

        @Test(retryAnalyzer = Once.class)
        public void retried() {
            assertEquals(runs++, 1);
        }

        @Test(invocationCount = 2, successPercentage = 50)
        public void half() {
            assertEquals(runs++, 0);
        }

        @DataProvider
        Object[][] broken() {
            throw new IllegalStateException("no rows");
        }

        @Test(dataProvider = "broken")
        public void unprovided(int number) {}

        @Test
        public void forgiven() {
            fail("forgiven");
        }
    }

    public static class Once implements IRetryAnalyzer {
        int retries;

        @Override
        public boolean retry(ITestResult result) {
            return retries++ == 0;
        }
    }

    public static class Forgiving implements org.testng.IInvokedMethodListener {
        @Override
        public void beforeInvocation(org.testng.IInvokedMethod method, ITestResult result) {}

        @Override
        public void afterInvocation(org.testng.IInvokedMethod method, ITestResult result) {
            if (result.getName().equals("forgiven")) {
                result.setStatus(ITestResult.SUCCESS);
            }
        }
    }

    @Test
    public static class TornDown {
        public void first() {}

        public void second() {}

        @AfterClass
        public void tearDown() {
            fail("after the class");
        }
    }

    public static class Maker {
        @Factory
        public Object[] make() {
            return new Object[] {new Made(0), new Made(1)};
        }
    }

    public static class Made {
        final int value;

        Made(int value) {
            this.value = value;
        }

        @Test
        public void isZero() {
            assertEquals(value, 0);
        }
    }

    public static class Odd {
        @DataProvider(indices = {0, 2})
        Object[][] some() {
            return new Object[][] {{0}, {1}, {2}};
        }

        @Test(dataProvider = "some")
        public void chosenRows(int number) {
            assertEquals(number % 2, 0);
        }

        @DataProvider
        Object[][] none() {
            return new Object[0][];
        }

        @Test(dataProvider = "none")
        public void noRows(int number) {}

        @DataProvider
        Object[][] withGap() {
            return new Object[][] {{0}, null, {1}};
        }

        @Test(dataProvider = "withGap")
        public void afterGap(int number) {
            assertEquals(number, 0);
        }

        @DataProvider
        Object[][] declines() {
            throw new SkipException("no data");
        }

        @Test(dataProvider = "declines")
        public void declined(int number) {}

        @Test(invocationCount = 0)
        public void never() {}

        @Test(dependsOnGroups = "elsewhere")
        public void needsAnotherClass() {}

        @Test
        @Parameters("size")
        public void needsXml(String size) {
            assertEquals(size, "3");
        }
    }

    public static class Pooled {
        int inside;

        @Test(invocationCount = 2, threadPoolSize = 2)
        public void overlaps() {
            assertEquals(++inside, 1);
            inside--;
        }

        @Test(invocationCount = 2, threadPoolSize = 2)
        public synchronized void excludes() {
            assertEquals(++inside, 1);
            inside--;
        }

        boolean hasSeenOne;

        @DataProvider
        Object[][] bits() {
            return new Object[][] {{0}, {1}};
        }

        /** Neither row fails by itself. */
        @Test(dataProvider = "bits", invocationCount = 2, threadPoolSize = 2)
        public void mixesRows(int bit) {
            assertEquals(hasSeenOne && bit == 0, false);
            hasSeenOne |= bit == 1;
        }
    }

    public static class Grouped {
        @Test(groups = "pair")
        public void first() {}

        @Test(groups = "pair")
        public void second() {}

        @AfterGroups("pair")
        public void tearDown() {
            fail("after the group");
        }
    }

    /** The listing makes this class first, and then finds a test less in the next one. */
    public static class Meddler {
        public Meddler() {
            Moody.count = 1;
        }

        @Test
        public void passes() {}
    }

    public static class Moody {
        static int count = 2;

        @Factory
        public Object[] make() {
            return Stream.generate(() -> new Counted(0)).limit(count).toArray();
        }
    }

    public static class Counted {
        Counted(int unused) {}

        @Test
        public void passes() {}
    }
}
