package gov.nasa.jpf.util.test;

import java.util.Arrays;
import java.util.Objects;

/** The assertions that a {@link TestJPF} inherits. */
public abstract class Assertions {
    Assertions() {}

    public static void fail() {
        throw new AssertionError();
    }

    public static void fail(String message) {
        throw new AssertionError(message);
    }

    public static void assertTrue(String message, boolean condition) {
        if (!condition) {
            fail(message);
        }
    }

    public static void assertTrue(boolean condition) {
        if (!condition) {
            fail("");
        }
    }

    public static void assertFalse(String message, boolean condition) {
        if (condition) {
            fail(message);
        }
    }

    public static void assertFalse(boolean condition) {
        if (condition) {
            fail("");
        }
    }

    public static void assertNull(String message, Object object) {
        if (object != null) {
            fail(message);
        }
    }

    public static void assertNull(Object object) {
        if (object != null) {
            fail("expected null");
        }
    }

    public static void assertNotNull(String message, Object object) {
        if (object == null) {
            fail(message);
        }
    }

    public static void assertNotNull(Object object) {
        if (object == null) {
            fail("unexpected null");
        }
    }

    public static void assertSame(String message, Object expected, Object actual) {
        if (expected != actual) {
            fail(message);
        }
    }

    public static void assertSame(Object expected, Object actual) {
        if (expected != actual) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            fail(message);
        }
    }

    public static void assertEquals(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, int expected, int actual) {
        if (expected != actual) {
            fail(message);
        }
    }

    public static void assertEquals(int expected, int actual) {
        if (expected != actual) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, long expected, long actual) {
        if (expected != actual) {
            fail(message);
        }
    }

    public static void assertEquals(long expected, long actual) {
        if (expected != actual) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, float expected, float actual) {
        if (expected != actual) {
            fail(message);
        }
    }

    public static void assertEquals(float expected, float actual) {
        if (expected != actual) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, double expected, double actual) {
        if (expected != actual) {
            fail(message);
        }
    }

    public static void assertEquals(double expected, double actual) {
        if (expected != actual) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, float expected, float actual, float delta) {
        if (Math.abs(expected - actual) > delta) {
            fail(message);
        }
    }

    public static void assertEquals(float expected, float actual, float delta) {
        if (Math.abs(expected - actual) > delta) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertEquals(String message, double expected, double actual, double delta) {
        if (Math.abs(expected - actual) > delta) {
            fail(message);
        }
    }

    public static void assertEquals(double expected, double actual, double delta) {
        if (Math.abs(expected - actual) > delta) {
            fail("expected " + expected + ", not " + actual);
        }
    }

    public static void assertArrayEquals(byte[] expected, byte[] actual) {
        if (!Arrays.equals(expected, actual)) {
            fail("expected " + Arrays.toString(expected) + ", not " + Arrays.toString(actual));
        }
    }
}
