package cupper.trials;

import cupper.trials.ClassBytes.Body;
import cupper.trials.Outside.Rule;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Rewrites a class so that each method asks the sandbox first whether it may run. */
final class Fencing {
    private static final int NOP = 0;
    private static final int ACONST_NULL = 1;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKESTATIC = 184;
    private static final int INVOKEINTERFACE = 185;
    private static final int ATHROW = 191;
    private static final int REF_INVOKE_VIRTUAL = 5;
    private static final int REF_INVOKE_STATIC = 6;
    private static final int REF_NEW_INVOKE_SPECIAL = 8;
    private static final int ACC_INTERFACE = 0x200;
    private static final int LONGEST_CODE = 65535;
    private static final int PRIVATE_STATIC_SYNTHETIC = 0x100a;

    /** The length of what goes before a method's code. Any other would move its switches off their alignment. */
    private static final int SHIFT = 4;

    private static final class Output extends DataOutputStream {
        Output() {
            super(new ByteArrayOutputStream());
        }

        byte[] bytes() {
            return ((ByteArrayOutputStream) out).toByteArray();
        }
    }

    private final ClassBytes file;
    private final Output addedConstants = new Output();
    private final Output addedMethods = new Output();
    private final int[] questions = new int[Rule.values().length];
    private int constantCount;
    private int addedMethodCount;

    private Fencing(ClassBytes file) {
        this.file = file;
        constantCount = file.constants.length;
    }

    static byte[] fenced(ClassBytes file) throws IOException {
        return new Fencing(file).rewritten();
    }

    private byte[] rewritten() throws IOException {
        Rule[] rules = new Rule[file.constants.length];
        for (int i = 1; i < rules.length; i++) {
            boolean isMethod = file.tag(i) == ClassBytes.METHOD || file.tag(i) == ClassBytes.INTERFACE_METHOD;
            rules[i] = isMethod ? ruleFor(i) : Rule.ALLOWED;
        }
        for (int i = 1; i < rules.length; i++) {
            int at = file.constants[i];
            if (file.tag(i) == ClassBytes.METHOD_HANDLE && rules[file.u2(at + 2)] != Rule.ALLOWED) divert(at);
        }
        Output methods = new Output();
        int copied = file.methodsStart + 2;
        for (Body body : file.bodies) {
            Rule strictest = Rule.ALLOWED;
            for (int at = body.start; at < body.end; at = file.next(body, at)) {
                boolean isCall = file.u1(at) >= INVOKEVIRTUAL && file.u1(at) <= INVOKEINTERFACE;
                if (isCall && rules[file.u2(at + 1)].compareTo(strictest) > 0) strictest = rules[file.u2(at + 1)];
            }
            if (strictest == Rule.ALLOWED && body.end - body.start > LONGEST_CODE - SHIFT) continue;
            methods.write(file.bytes, copied, body.attribute - copied);
            writeAttribute(methods, file.u2(body.attribute), asking(body, strictest));
            copied = body.attribute + 6 + file.s4(body.attribute + 2);
        }
        methods.write(file.bytes, copied, file.methodsEnd - copied);
        Output all = new Output();
        all.write(file.bytes, 0, 8);
        all.writeShort(constantCount);
        all.write(file.bytes, 10, file.constantsEnd - 10);
        all.write(addedConstants.bytes());
        all.write(file.bytes, file.constantsEnd, file.methodsStart - file.constantsEnd);
        all.writeShort(file.u2(file.methodsStart) + addedMethodCount);
        all.write(methods.bytes());
        all.write(addedMethods.bytes());
        all.write(file.bytes, file.methodsEnd, file.bytes.length - file.methodsEnd);
        return all.bytes();
    }

    private String ownerOf(int method) throws IOException {
        return file.text(file.u2(file.constants[method] + 1));
    }

    /** Its name for 0, and its descriptor for 1. */
    private String partOf(int method, int part) throws IOException {
        return file.text(file.u2(file.constants[file.u2(file.constants[method] + 3)] + 1 + 2 * part));
    }

    private Rule ruleFor(int method) throws IOException {
        String owner = ownerOf(method);
        // A subclass could call the methods that it inherits under its own name.
        boolean isExtended = file.u2(file.constantsEnd + 4) == file.u2(file.constants[method] + 1);
        boolean mayInherit =
                isExtended && (owner.equals("java/io/File") || owner.equals("java/util/logging/LogManager"));
        return mayInherit ? Rule.REFUSED : Outside.ruleFor(owner, partOf(method, 0) + partOf(method, 1));
    }

    private int addText(String text) throws IOException {
        addedConstants.writeByte(ClassBytes.UTF8);
        addedConstants.writeUTF(text);
        return constantCount++;
    }

    private int add(int tag, int... indexes) throws IOException {
        addedConstants.writeByte(tag);
        for (int index : indexes) addedConstants.writeShort(index);
        return constantCount++;
    }

    private void writeQuestion(Output code, Rule rule) throws IOException {
        if (questions[rule.ordinal()] == 0) {
            int sandbox = add(ClassBytes.CLASS, addText(Sandbox.class.getName().replace('.', '/')));
            String question = rule == Rule.ALLOWED ? "count" : rule == Rule.AT_START ? "refuseAfterStart" : "refuse";
            int name = add(ClassBytes.NAME_AND_TYPE, addText(question), addText("()V"));
            questions[rule.ordinal()] = add(ClassBytes.METHOD, sandbox, name);
        }
        code.writeByte(INVOKESTATIC);
        code.writeShort(questions[rule.ordinal()]);
    }

    private static void writeAttribute(Output out, int name, Output content) throws IOException {
        out.writeShort(name);
        out.writeInt(content.size());
        out.write(content.bytes());
    }

    /** Points a method reference at a new method that only refuses, since it may be called long after it is made. */
    private void divert(int handle) throws IOException {
        int kind = file.u1(handle + 1);
        int method = file.u2(handle + 2);
        String owner = "L" + ownerOf(method) + ";";
        String type = partOf(method, 1);
        if (kind == REF_NEW_INVOKE_SPECIAL) type = type.substring(0, type.length() - 1) + owner;
        else if (kind >= REF_INVOKE_VIRTUAL && kind != REF_INVOKE_STATIC) type = "(" + owner + type.substring(1);
        int name = addText("refused$" + partOf(method, 0).replace("<init>", "new") + "$" + addedMethodCount++);
        int descriptor = addText(type);
        Output code = new Output();
        code.writeShort(1);
        code.writeShort(type.length() * 2);
        code.writeInt(5);
        writeQuestion(code, Rule.REFUSED);
        code.write(new byte[] {ACONST_NULL, (byte) ATHROW, 0, 0, 0, 0});
        for (int word : new int[] {PRIVATE_STATIC_SYNTHETIC, name, descriptor, 1}) addedMethods.writeShort(word);
        writeAttribute(addedMethods, addText("Code"), code);
        int tag = (file.u2(file.constantsEnd) & ACC_INTERFACE) != 0 ? ClassBytes.INTERFACE_METHOD : ClassBytes.METHOD;
        int target = add(tag, file.u2(file.constantsEnd + 2), add(ClassBytes.NAME_AND_TYPE, name, descriptor));
        file.bytes[handle + 1] = REF_INVOKE_STATIC;
        file.bytes[handle + 2] = (byte) (target >> 8);
        file.bytes[handle + 3] = (byte) target;
    }

    /** The method's Code attribute with the question first. Of the attributes within, only the verifier's is kept. */
    private Output asking(Body body, Rule rule) throws IOException {
        Output code = new Output();
        code.write(file.bytes, body.attribute + 6, 4);
        code.writeInt(body.end - body.start + SHIFT);
        writeQuestion(code, rule);
        code.writeByte(NOP);
        code.write(file.bytes, body.start, body.end - body.start + 2);
        int at = body.end + 2;
        for (int word = 0; word < 4 * file.u2(body.end); word++, at += 2)
            code.writeShort(file.u2(at) + (word % 4 < 3 ? SHIFT : 0));
        int frames = 0;
        int attributes = file.u2(at);
        for (at += 2; attributes-- > 0; at += 6 + file.s4(at + 2)) {
            if (file.text(file.u2(at)).equals("StackMapTable")) frames = at;
        }
        code.writeShort(frames == 0 ? 0 : 1);
        if (frames != 0) writeAttribute(code, file.u2(frames), shiftedFrames(frames + 6));
        return code;
    }

    /** JVMS 4.7.4. Each frame is written in its long form, where the offset has two bytes. */
    private Output shiftedFrames(int start) throws IOException {
        Output frames = new Output();
        frames.writeShort(file.u2(start));
        int at = start + 2;
        for (int i = 0; i < file.u2(start); i++) {
            int given = file.u1(at);
            int kind = given < 64 ? 251 : given < 128 ? 247 : given;
            frames.writeByte(kind);
            frames.writeShort((given < 128 ? given % 64 : file.u2(at + 1)) + (i == 0 ? SHIFT : 0));
            at += given < 128 ? 1 : 3;
            if (kind != 255) at = copyTypes(at, kind == 247 ? 1 : Math.max(kind - 251, 0), frames);
            for (int list = 0; kind == 255 && list < 2; list++) {
                frames.writeShort(file.u2(at));
                at = copyTypes(at + 2, file.u2(at), frames);
            }
        }
        return frames;
    }

    private int copyTypes(int start, int count, Output frames) throws IOException {
        int object = 7;
        int uninitialised = 8;
        int at = start;
        for (int i = 0; i < count; i++) {
            int tag = file.u1(at++);
            frames.writeByte(tag);
            if (tag < object) continue;
            frames.writeShort(file.u2(at) + (tag == uninitialised ? SHIFT : 0));
            at += 2;
        }
        return at;
    }
}
