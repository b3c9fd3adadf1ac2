import com.sun.jdi.*;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** A debugger that follows one script, and prints what it sees. Arguments: port, script, source file. */
public class Probe {
    static final String[] LIBRARY = {"java.*", "jdk.*", "sun.*"};
    static VirtualMachine vm;
    static EventRequestManager requests;
    static List<String> source;
    static String main;
    static EventSet held;
    static ThreadReference thread;

    public static void main(String[] args) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(each -> each.transport().name().equals("dt_socket")).findFirst().orElseThrow();
        var arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(args[0]);
        vm = connector.attach(arguments);
        requests = vm.eventRequestManager();
        source = Files.readAllLines(Path.of(args[2]));
        main = Path.of(args[2]).getFileName().toString().replace(".java", "");
        thread = next(VMStartEvent.class).thread();
        Probe.class.getDeclaredMethod(args[1]).invoke(null);
    }

    static void say(Object... words) {
        String line = Arrays.stream(words).map(Probe::show).collect(Collectors.joining(" "));
        System.out.println(line.chars().mapToObj(c -> c < ' ' || c > '~' ? String.format("\\u%04x", c) : "" + (char) c)
                .collect(Collectors.joining()));
    }

    static String show(Object value) {
        if (value instanceof Location at) {
            return at.declaringType().name() + "." + at.method().name() + ":" + at.lineNumber() + "@" + at.codeIndex();
        }
        if (value instanceof Collection<?> all) return all.stream().map(Probe::show).toList().toString();
        if (value instanceof ArrayReference array) return show(array.getValues());
        if (value instanceof StringReference text) return '"' + text.value() + '"';
        if (value instanceof ThreadReference each) return each.name();
        if (value instanceof ClassObjectReference type) return type.reflectedType().name() + ".class";
        if (value instanceof ObjectReference object) return "a " + object.referenceType().name();
        return String.valueOf(value);
    }

    static Object attempt(Callable<?> action) {
        try {
            return action.call();
        } catch (InvocationException thrown) {
            return show(thrown.exception()) + " " + show(field(thrown.exception(), "detailMessage"));
        } catch (Exception refused) {
            return refused.getClass().getSimpleName();
        }
    }

    /** Resumes, and gives the next set; or null at the end. */
    static EventSet advance() throws Exception {
        if (held != null) held.resume();
        held = vm.eventQueue().remove();
        for (Event event : held) {
            if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) return null;
            if (event instanceof LocatableEvent located) thread = located.thread();
        }
        return held;
    }

    static <T> T next(Class<T> kind) throws Exception {
        for (;;) {
            for (Event event : advance()) {
                if (kind.isInstance(event)) return kind.cast(event);
            }
        }
    }

    static <T extends EventRequest> T enabled(T request) {
        request.enable();
        return request;
    }

    static ReferenceType type(String name) throws Exception {
        if (!vm.classesByName(name).isEmpty()) return vm.classesByName(name).get(0);
        ClassPrepareRequest request = requests.createClassPrepareRequest();
        request.addClassFilter(name);
        request.enable();
        ReferenceType type = next(ClassPrepareEvent.class).referenceType();
        requests.deleteEventRequest(request);
        return type;
    }

    /** The line that ends with this comment. */
    static Location line(String mark) throws Exception {
        int index = 0;
        while (!source.get(index).endsWith("// " + mark)) index++;
        return type(main).locationsOfLine(index + 1).get(0);
    }

    static void runTo(Location location) throws Exception {
        BreakpointRequest request = enabled(requests.createBreakpointRequest(location));
        next(BreakpointEvent.class);
        requests.deleteEventRequest(request);
    }

    static Location entry(String type, String method) throws Exception {
        return type(type).methodsByName(method).get(0).location();
    }

    static ExceptionEvent runToError() throws Exception {
        enabled(requests.createExceptionRequest(null, false, true));
        return next(ExceptionEvent.class);
    }

    static Value local(String name) throws Exception {
        return thread.frame(0).getValue(thread.frame(0).visibleVariableByName(name));
    }

    static List<String> locals(StackFrame frame) throws Exception {
        return frame.visibleVariables().stream().map(each -> each.name() + "=" + show(frame.getValue(each))).sorted().toList();
    }

    static Value field(Value object, String name) {
        return ((ObjectReference) object).getValue(((ObjectReference) object).referenceType().fieldByName(name));
    }

    static Value field(String name) throws Exception {
        return type(main).getValue(type(main).fieldByName(name));
    }

    static Value call(Value receiver, String name, String signature, Value... arguments) throws Exception {
        ObjectReference object = (ObjectReference) receiver;
        Method method = ((ClassType) object.referenceType()).concreteMethodByName(name, signature);
        return object.invokeMethod(thread, method, List.of(arguments), ObjectReference.INVOKE_SINGLE_THREADED);
    }

    static Value text(Value object) throws Exception {
        return call(object, "toString", "()Ljava/lang/String;");
    }

    static List<String> ownFrames(ThreadReference each) throws Exception {
        return each.frames().stream().map(StackFrame::location).filter(at -> at.declaringType().name().equals(main))
                .map(at -> at.method().name() + ":" + at.lineNumber()).toList();
    }

    static StepRequest step(int size, int depth, int count) {
        StepRequest request = requests.createStepRequest(thread, size, depth);
        for (String pattern : LIBRARY) request.addClassExclusionFilter(pattern);
        if (count > 0) request.addCountFilter(count);
        return enabled(request);
    }

    // These scripts print the same for a real JVM.

    static void walk(int size, int depth) throws Exception {
        runTo(entry(main, "main"));
        int last = line("fails").lineNumber();
        step(size, depth, 0);
        for (Location at = null; at == null || at.lineNumber() != last; ) {
            at = next(StepEvent.class).location();
            say(at, thread.frameCount(), size == StepRequest.STEP_LINE && at.codeIndex() == at.method()
                    .locationsOfLine(at.lineNumber()).get(0).codeIndex() ? locals(thread.frame(0)) : "");
        }
    }

    static void linesInto() throws Exception {
        walk(StepRequest.STEP_LINE, StepRequest.STEP_INTO);
    }

    static void linesOver() throws Exception {
        walk(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
    }

    static void bytecodes() throws Exception {
        walk(StepRequest.STEP_MIN, StepRequest.STEP_INTO);
    }

    static void countsAndOut() throws Exception {
        BreakpointRequest third = requests.createBreakpointRequest(entry(main, "branches"));
        third.addCountFilter(3);
        third.enable();
        say(next(BreakpointEvent.class).location(), locals(thread.frame(0)));
        for (int[] how : new int[][] {{StepRequest.STEP_OVER, 4}, {StepRequest.STEP_OUT, 1}, {StepRequest.STEP_INTO, 3}}) {
            StepRequest request = step(StepRequest.STEP_LINE, how[0], how[1]);
            say(next(StepEvent.class).location());
            requests.deleteEventRequest(request);
        }
        runTo(entry("Tour$Late", "<clinit>"));
        say(ownFrames(thread), type("Tour$Late").isInitialized(), type(main).isInitialized());
    }

    static void events() throws Exception {
        runTo(entry(main, "main"));
        MethodEntryRequest entries = requests.createMethodEntryRequest();
        entries.addClassFilter("Tour*");
        entries.enable();
        MethodExitRequest exits = requests.createMethodExitRequest();
        exits.addClassFilter(type(main));
        exits.enable();
        ExceptionRequest exceptions = requests.createExceptionRequest(null, true, true);
        exceptions.addClassFilter("*our");
        exceptions.enable();
        enabled(requests.createAccessWatchpointRequest(type(main).fieldByName("total")));
        enabled(requests.createModificationWatchpointRequest(type(main).fieldByName("count")));
        while (advance() != null) {
            for (Event event : held) {
                if (event instanceof MethodEntryEvent it && !it.method().isSynthetic() && !it.method().declaringType().name().contains("$$")) say("entry", it.location());
                if (event instanceof MethodExitEvent it) say("exit", it.location(), it.returnValue());
                if (event instanceof AccessWatchpointEvent it) say("read", it.location(), it.object(), it.valueCurrent());
                if (event instanceof ModificationWatchpointEvent it) {
                    say("write", it.location(), it.object(), it.valueCurrent(), it.valueToBe());
                }
                if (event instanceof ExceptionEvent it) say("throw", it.location(), it.exception(), it.catchLocation());
            }
        }
    }

    static void data() throws Exception {
        runTo(line("held"));
        ClassType tour = (ClassType) type(main), late = (ClassType) type("Tour$Late");
        for (ClassType each : List.of(tour, late)) {
            say(each.signature(), each.modifiers(), each.sourceName(), each.superclass().name(), each.majorVersion(),
                    each.interfaces().stream().map(Type::name).toList(), each.classLoader(), each.module().name(),
                    each.nestedTypes().stream().map(Type::name).sorted().toList(), each.classObject());
            for (Field field : each.fields()) {
                say(field, field.typeName(), field.genericSignature(), field.modifiers() & 0xff, field.isStatic() ? each.getValue(field) : "");
            }
            for (Method method : each.methods()) {
                say(method, method.modifiers(), method.allLineLocations(), Arrays.hashCode(method.bytecodes()) != 1,
                        attempt(() -> method.variables().stream().map(it -> it.name() + it.signature() + it.isArgument()).toList()));
            }
        }
        say(type("java.lang.String").module().name(), type("java.util.ArrayList").genericSignature());
        say(thread, thread.status(), thread.suspendCount(), thread.threadGroup().name(), thread.threadGroup().parent().name(),
                vm.topLevelThreadGroups().get(0).name(), thread.isAtBreakpoint());
        say(thread.ownedMonitors().stream().map(Probe::show).sorted().toList(), thread.currentContendedMonitor(),
                thread.ownedMonitorsAndFrames().stream().map(MonitorInfo::stackDepth).toList());
        ObjectReference shape = (ObjectReference) local("shape");
        say(shape.owningThread(), shape.entryCount(), shape.waitingThreads(), text(shape), call(shape, "hashCode", "()I") != null);
        Value names = field(local("tour"), "names"), iterator = call(names, "iterator", "()Ljava/util/Iterator;");
        say(call(names, "size", "()I"), text(names), call(names, "toArray", "()[Ljava/lang/Object;"));
        while (((BooleanValue) call(iterator, "hasNext", "()Z")).value()) say(call(iterator, "next", "()Ljava/lang/Object;"));
        say(attempt(() -> call(names, "get", "(I)Ljava/lang/Object;", vm.mirrorOf(9))));
        say(call(names, "indexOf", "(Ljava/lang/Object;)I", vm.mirrorOf("n1")));
        say(tour.invokeMethod(thread, tour.methodsByName("branches").get(0), List.of(vm.mirrorOf(2)), 0));
        say(text(late.newInstance(thread, late.methodsByName("<init>").get(0), List.of(), 0)));
        ArrayReference made = ((ArrayType) type("java.lang.Object[]")).newInstance(2);
        made.setValue(1, vm.mirrorOf("set"));
        say(made);
        runTo(line("values"));
        say(locals(thread.frame(0)), thread.frame(0).thisObject(), thread.frame(0).getArgumentValues(), locals(thread.frame(1)));
    }

    // These are about what only cupper does.

    static void changes() throws Exception {
        runTo(line("held"));
        ObjectReference tour = (ObjectReference) local("tour");
        ClassType type = (ClassType) type(main);
        say(attempt(() -> { tour.setValue(type.fieldByName("count"), vm.mirrorOf(5)); return null; }));
        say(attempt(() -> { type.setValue(type.fieldByName("total"), vm.mirrorOf(5L)); return null; }));
        say(attempt(() -> { thread.frame(0).setValue(thread.frame(0).visibleVariableByName("shape"), null); return null; }));
        say(attempt(() -> { ((ArrayReference) field(field(tour, "names"), "elementData")).setValue(0, null); return null; }));
        say(attempt(() -> { thread.interrupt(); return null; }), vm.canRedefineClasses(), vm.canForceEarlyReturn());
        say(call(tour, "add", "(ILjava/lang/String;)I", vm.mirrorOf(100), vm.mirrorOf("extra")), field(tour, "count"));
        ObjectReference result = (ObjectReference) text(field(tour, "names"));
        say(result, result.isCollected());
        ClassType system = (ClassType) type("java.lang.System");
        say(attempt(() -> system.invokeMethod(thread, system.methodsByName("exit").get(0), List.of(vm.mirrorOf(0)), 0)));
        runTo(line("fails"));
        say(field(tour, "count"), text(field(tour, "names")), result.isCollected());
    }

    static List<String> writesUpTo(Location end) throws Exception {
        List<String> writes = new ArrayList<>();
        List<EventRequest> made = List.of(enabled(requests.createBreakpointRequest(end)),
                enabled(requests.createAccessWatchpointRequest(type(main).fieldByName("value"))),
                enabled(requests.createModificationWatchpointRequest(type(main).fieldByName("value"))));
        while (next(LocatableEvent.class) instanceof WatchpointEvent event) {
            writes.add(thread.name() + (event instanceof ModificationWatchpointEvent write
                    ? " writes " + write.valueToBe() : " reads " + event.valueCurrent()));
        }
        requests.deleteEventRequests(made);
        return writes;
    }

    static void dropFrame() throws Exception {
        for (EventRequest request : List.of(requests.createThreadStartRequest(), requests.createThreadDeathRequest())) {
            request.setSuspendPolicy(EventRequest.SUSPEND_NONE);
            request.enable();
        }
        runTo(line("races"));
        Value counter = local("counter");
        say(attempt(() -> { thread.popFrames(thread.frame(0)); return null; }));
        for (int round = 0; round < 2; round++) {
            say(writesUpTo(line("joined")), field(counter, "value"));
            thread.popFrames(thread.frame(0));
            say(ownFrames(thread), field(counter, "value"), counter.equals(local("counter")), vm.allThreads());
        }
        runTo(line("writes"));
        runTo(line("writes"));
        ThreadReference other = vm.allThreads().stream().filter(each -> each.name().equals("other")).findFirst().orElseThrow();
        ThreadReference first = vm.allThreads().get(0);
        first.popFrames(first.frame(first.frameCount() - 2));
        say(ownFrames(first), vm.allThreads(), other.isCollected());
        say("undone:", vm.eventQueue().remove().eventIterator().next() instanceof ThreadDeathEvent it && it.thread().equals(other));
        say("again:", next(ThreadStartEvent.class).thread().equals(other));
        say(runToError().exception(), ownFrames(thread), field(counter, "value"));
    }

    static void switches() throws Exception {
        enabled(requests.createExceptionRequest(type("cupper.debug.ThreadSwitch"), true, true));
        while (advance() != null) {
            if (held.eventIterator().next() instanceof ExceptionEvent event) {
                say(event.exception(), field(event.exception(), "detailMessage"), thread, event.location().equals(thread.frame(0).location()));
            }
        }
    }

    /** As Eclipse and VS Code do it: only the thread of the event is suspended. */
    static void oneThread() throws Exception {
        BreakpointRequest request = requests.createBreakpointRequest(line("writes"));
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
        for (int i = 0; i < 2; i++) {
            next(BreakpointEvent.class);
            ThreadReference other = vm.allThreads().stream().filter(each -> !each.equals(thread)).findFirst().orElse(null);
            say(thread, locals(thread.frame(0)), thread.frame(0).thisObject());
            if (i > 0) break;
            say(attempt(other::frameCount));
            other.suspend();
            say(attempt(other::frameCount) instanceof Integer);
            other.resume();
        }
    }

    static void error() throws Exception {
        ExceptionEvent event = runToError();
        say(event.exception(), field(event.exception(), "detailMessage"), event.catchLocation(), ownFrames(thread));
        if (!ownFrames(thread).isEmpty() && thread.frame(0).location().declaringType().name().equals(main)) say(locals(thread.frame(0)));
        say(advance() == null ? "ended" : held);
    }

    /** With no request at all, as IntelliJ starts. */
    static void unasked() throws Exception {
        advance();
        say(held.stream().map(event -> event.getClass().getSimpleName() + " " + event.request()).toList(), ownFrames(thread),
                held.suspendPolicy() == EventRequest.SUSPEND_ALL);
    }

    /** As VS Code goes on from a stop: it resumes only the thread that it was told of. */
    static void threadByThread() throws Exception {
        while (advance() != null) {
            say(((ExceptionEvent) held.eventIterator().next()).exception(), thread);
            held = null;
            thread.resume();
        }
    }

    static void deadlock() throws Exception {
        say(runToError().exception());
        for (ThreadReference each : vm.allThreads()) {
            ObjectReference wanted = each.currentContendedMonitor();
            say(each, each.threadGroup().name(), each.status(), each.frame(0).location().method().name().replace("0", ""), ownFrames(each).get(0),
                    each.ownedMonitors().size(), wanted.owningThread(), wanted.entryCount(), wanted.waitingThreads());
        }
        ThreadGroupReference group = vm.topLevelThreadGroups().get(0).threadGroups().get(0);
        say(group.name(), group.threads(), group.threadGroups().get(0).threads());
        say(text(local("first")), attempt(() -> text(local("second"))), text(local("first")));
    }

    static void stale() throws Exception {
        runToError();
        say(local("seen"), field("data"), field("ready"));
    }

    static void moves() throws Exception {
        for (int round = 1; round <= 2; round++) {
            runTo(line("before"));
            ObjectReference kept = (ObjectReference) field("kept"), dropped = (ObjectReference) local("dropped");
            Value idle = local("idle");
            runTo(line("after"));
            say(kept, kept.equals(field("kept")), local("idle"), idle.equals(local("idle")), dropped.isCollected());
            thread.popFrames(thread.frame(0));
            say(kept.isCollected());
            runTo(line("after"));
            say(kept, kept.equals(field("kept")));
        }
    }

    /** The objects' ids, which the filter compares, must be right in the process that runs the program. */
    static void instances() throws Exception {
        runTo(line("made"));
        BreakpointRequest request = requests.createBreakpointRequest(line("visited"));
        request.addInstanceFilter((ObjectReference) ((ArrayReference) local("all")).getValue(1));
        request.enable();
        while (advance() != null) {
            if (held.eventIterator().next() instanceof BreakpointEvent) say(field(thread.frame(0).thisObject(), "number"));
        }
    }

    static void outOfReflection() throws Exception {
        runTo(line("reflected"));
        enabled(requests.createStepRequest(thread, StepRequest.STEP_LINE, StepRequest.STEP_OUT));
        say(next(StepEvent.class).location().declaringType().name().matches(".*\\.reflect\\..*"), ownFrames(thread));
    }

    static void test() throws Exception {
        runTo(line("checks"));
        say(ownFrames(thread).get(0), locals(thread.frame(0)));
        thread.popFrames(thread.frame(0));
        error();
    }
}
