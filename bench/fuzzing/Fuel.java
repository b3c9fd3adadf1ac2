import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Ends a run that hangs. It counts calls and rounds of loops, so that the load on the computer makes no difference. */
public final class Fuel {
    private static final long STEPS_FOR_EACH_INPUT = 200_000_000;
    private static long left;

    private Fuel() {}

    static void refill() {
        left = STEPS_FOR_EACH_INPUT;
    }

    static boolean isSpent() {
        return left < 0;
    }

    public static void burn() {
        if (--left < 0) throw new Error("out of fuel");
    }

    /** Makes a class call burn() as each method begins, and before each jump back. */
    static byte[] meter(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Metered(super.visitMethod(access, name, type, generic, thrown));
            }
        }, 0);
        return writer.toByteArray();
    }

    private static final class Metered extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();

        Metered(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            callBurn();
        }

        @Override
        public void visitLabel(Label label) {
            passed.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (passed.contains(target)) callBurn();
            super.visitJumpInsn(opcode, target);
        }

        private void callBurn() {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "Fuel", "burn", "()V", false);
        }
    }
}
