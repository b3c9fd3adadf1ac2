package cupper.junit.bridge;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.opentest4j.TestAbortedException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * What cupper says of one test.
 *
 * @param text the report of a failure, or the reason for any other kind but OK
 */
record Verdict(String name, Kind kind, String text) {
    /** From the least grave to the most. */
    enum Kind { SKIPPED, OK, CUT_OFF, CUT_OFF_EARLY, UNCHECKED, FAILED }

    static final Comparator<Verdict> BY_GRAVITY = Comparator.comparing(Verdict::kind);

    /** Reads a file of {@code --junit-xml}. */
    static List<Verdict> readAll(Path file) throws IOException {
        NodeList cases;
        try {
            cases = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile())
                    .getElementsByTagName("testcase");
        } catch (ParserConfigurationException | SAXException damaged) {
            throw new IOException("cannot read cupper's result", damaged);
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (int i = 0, count = cases.getLength(); i < count; i++) {
            verdicts.add(of((Element) cases.item(i)));
        }
        return verdicts;
    }

    private static Verdict of(Element test) {
        String name = test.getAttribute("name");
        if (test.getElementsByTagName("failure").item(0) instanceof Element failure) {
            return new Verdict(name, Kind.FAILED, failure.getTextContent().strip());
        }
        if (test.getElementsByTagName("error").item(0) instanceof Element error) {
            Kind kind = switch (error.getAttribute("type")) {
                case "limit" -> Kind.CUT_OFF;
                case "early-limit" -> Kind.CUT_OFF_EARLY;
                default -> Kind.UNCHECKED;
            };
            return new Verdict(name, kind, error.getAttribute("message"));
        }
        if (test.getElementsByTagName("skipped").item(0) instanceof Element skipped) {
            return new Verdict(name, Kind.SKIPPED, skipped.getAttribute("message"));
        }
        return new Verdict(name, Kind.OK, "");
    }

    Verdict withText(UnaryOperator<String> change) {
        return new Verdict(name, kind, change.apply(text));
    }

    /** The name of an invocation, without its method's. */
    String nameWithin(String method) {
        String rest = name.startsWith(method + " ") ? name.substring(method.length()).strip() : "";
        return rest.isEmpty() ? name : rest;
    }

    /** Returns if the test passes. */
    void deliver(MethodSource test, boolean needsProof) {
        switch (kind) {
            case SKIPPED -> throw new TestAbortedException(text);
            case FAILED -> throw failure(test, text);
            case UNCHECKED -> throw failure(test, "cupper could not check this test: " + text);
            case CUT_OFF, CUT_OFF_EARLY -> {
                if (needsProof) {
                    throw failure(test, "no error was found, but the test asks for a proof: " + text);
                }
                String title = test.getClassName() + "#" + name;
                if (kind == Kind.CUT_OFF) {
                    System.out.println("cupper: " + title + " passes with no proof: " + text);
                } else {
                    System.err.println("cupper: warning: " + title + " passes only because it was cut off: " + text);
                }
            }
            case OK -> { }
        }
    }

    /** This JVM's stack says nothing about the failure, so the trace only leads to the test. */
    private static AssertionError failure(MethodSource test, String message) {
        AssertionError error = new AssertionError(message);
        String type = test.getClassName();
        String file = type.substring(type.lastIndexOf('.') + 1).split("\\$", 2)[0] + ".java";
        Matcher line = Pattern.compile("\\." + Pattern.quote(test.getMethodName() + "(" + file) + ":(\\d+)\\)")
                .matcher(message);
        error.setStackTrace(new StackTraceElement[] {new StackTraceElement(type, test.getMethodName(), file,
                line.find() ? Integer.parseInt(line.group(1)) : -1)});
        return error;
    }
}
