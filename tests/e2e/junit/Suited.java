import org.testng.annotations.*;

public class Suited {
    @Test
    public void isPrepared() {
        assert Opener.isOpen;
    }

    @Test
    public void spoils() {
        Opener.isSpoilt = true;
    }
}

class Opener {
    static boolean isOpen;
    static boolean isSpoilt;

    public Opener() {}

    @BeforeSuite
    public void open() {
        isOpen = true;
    }

    @AfterSuite
    public void close() {
        assert !isSpoilt : "spoilt";
    }

    @Test
    public void own() {}
}
