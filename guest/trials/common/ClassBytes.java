package cupper.trials;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Finds the way about a class file: its constants, its methods and their instructions. */
final class ClassBytes {
    static final int UTF8 = 1;
    static final int INTEGER = 3;
    static final int FLOAT = 4;
    static final int LONG = 5;
    static final int DOUBLE = 6;
    static final int CLASS = 7;
    static final int STRING = 8;
    static final int METHOD = 10;
    static final int INTERFACE_METHOD = 11;
    static final int NAME_AND_TYPE = 12;
    static final int METHOD_HANDLE = 15;

    private static final int BIPUSH = 16;
    private static final int SIPUSH = 17;
    private static final int LDC = 18;
    private static final int LDC2_W = 20;
    private static final int IINC = 132;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int WIDE = 196;

    /** By tag. */
    private static final String CONSTANT_SIZES = "000559933555500435533";

    /** By opcode, twenty to a line; 0 where it varies. */
    private static final String LENGTHS = "11111111111111112323"
            + "32222211111111111111"
            + "11111111111111222221"
            + "11111111111111111111"
            + "11111111111111111111"
            + "11111111111111111111"
            + "11111111111131111111"
            + "11111111111113333333"
            + "33333333320011111133"
            + "33333553231133110433"
            + "55";

    /** A method that has code. All numbers are offsets in the file. */
    static final class Body {
        String name;

        /** Of its Code attribute. */
        int attribute;

        int start;
        int end;
    }

    final byte[] bytes;

    /** The offset of each constant's tag; 0 for the unused ones. */
    final int[] constants;

    final int constantsEnd;
    final int methodsStart;
    final int methodsEnd;
    final List<Body> bodies = new ArrayList<>();

    ClassBytes(InputStream in) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        for (int count; (count = in.read(buffer)) > 0;) all.write(buffer, 0, count);
        bytes = all.toByteArray();
        constants = new int[u2(8)];
        int at = 10;
        for (int i = 1; i < constants.length; i++) {
            int tag = u1(at);
            constants[i] = at;
            at += tag == UTF8 ? 3 + u2(at + 1) : CONSTANT_SIZES.charAt(tag) - '0';
            if (tag == LONG || tag == DOUBLE) i++;
        }
        constantsEnd = at;
        methodsStart = readMembers(at + 8 + 2 * u2(at + 6));
        methodsEnd = readMembers(methodsStart);
    }

    private int readMembers(int start) throws IOException {
        int at = start + 2;
        for (int members = u2(start); members > 0; members--) {
            int name = u2(at + 2);
            int attributes = u2(at + 6);
            for (at += 8; attributes-- > 0; at += 6 + s4(at + 2)) {
                if (!text(u2(at)).equals("Code")) continue;
                Body body = new Body();
                body.name = text(name);
                body.attribute = at;
                body.start = at + 14;
                body.end = body.start + s4(at + 10);
                bodies.add(body);
            }
        }
        return at;
    }

    int u1(int at) {
        return bytes[at] & 0xff;
    }

    int u2(int at) {
        return u1(at) << 8 | u1(at + 1);
    }

    int s4(int at) {
        return u2(at) << 16 | u2(at + 2);
    }

    int tag(int constant) {
        return constants[constant] == 0 ? 0 : u1(constants[constant]);
    }

    /** Of a text, or of a class or string that refers to one. */
    String text(int constant) throws IOException {
        int at = constants[constant] + 1;
        if (tag(constant) != UTF8) return text(u2(at));
        return new DataInputStream(new ByteArrayInputStream(bytes, at, bytes.length - at)).readUTF();
    }

    private static int switchTable(Body body, int at) {
        return at + 4 - (at - body.start) % 4;
    }

    /** The offset of the instruction after the one at this. */
    int next(Body body, int at) {
        int table = switchTable(body, at);
        switch (u1(at)) {
            case TABLESWITCH: return table + 12 + 4 * (s4(table + 8) - s4(table + 4) + 1);
            case LOOKUPSWITCH: return table + 8 + 8 * s4(table + 4);
            case WIDE: return at + (u1(at + 1) == IINC ? 6 : 4);
            default: return at + LENGTHS.charAt(u1(at)) - '0';
        }
    }

    /** The numbers and texts in the method's code, but for the smallest numbers. */
    void addLiterals(Body body, List<Object> literals) throws IOException {
        for (int at = body.start; at < body.end; at = next(body, at)) {
            int opcode = u1(at);
            int table = switchTable(body, at);
            if (opcode == BIPUSH) literals.add((int) bytes[at + 1]);
            if (opcode == SIPUSH) literals.add((int) (short) u2(at + 1));
            if (opcode >= LDC && opcode <= LDC2_W) addConstant(opcode == LDC ? u1(at + 1) : u2(at + 1), literals);
            for (int i = 0; opcode == LOOKUPSWITCH && i < s4(table + 4); i++) literals.add(s4(table + 8 + 8 * i));
            for (int i = 0; opcode == TABLESWITCH && i <= s4(table + 8) - s4(table + 4); i++)
                literals.add(s4(table + 4) + i);
        }
    }

    private void addConstant(int constant, List<Object> literals) throws IOException {
        int at = constants[constant] + 1;
        int tag = tag(constant);
        long wide = (long) s4(at) << 32 | s4(at + 4) & 0xffffffffL;
        if (tag == INTEGER) literals.add(s4(at));
        if (tag == FLOAT) literals.add(Float.intBitsToFloat(s4(at)));
        if (tag == LONG) literals.add(wide);
        if (tag == DOUBLE) literals.add(Double.longBitsToDouble(wide));
        if (tag == STRING) literals.add(text(constant));
    }
}
