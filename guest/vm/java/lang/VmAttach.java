package java.lang;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Answers a program that attaches to itself. The agent starts in the thread that asks for it. */
final class VmAttach {
    private VmAttach() {}

    /** Gives the reply to a command of the attach protocol. */
    static InputStream execute(Object machine, String command, Object[] arguments) throws IOException {
        if (command.equals("load") && arguments[0].equals("instrument")) {
            String reply = "return code: " + startAgent((String) arguments[2]) + "\n";
            return new ByteArrayInputStream(reply.getBytes(StandardCharsets.UTF_8));
        }
        if (!command.equals("properties")) {
            refuse(command.equals("load") ? "load " + arguments[0] : command);
        }
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        System.getProperties().store(reply, null);
        return new ByteArrayInputStream(reply.toByteArray());
    }

    private static int startAgent(String agent) {
        try {
            return VmAgents.start(agent, "Agent-Class", "loadClassAndCallAgentmain");
        } catch (Throwable failure) {
            failure.printStackTrace();
            return VmAgents.FAILED;
        }
    }

    /**
     * Does the work of the process that Byte Buddy starts to attach to this one. Its arguments are the class that
     * attaches, the process, the agent, whether that is native, and perhaps "=" and options.
     */
    static Process runAttacher(ProcessBuilder builder) {
        List<String> words = builder.command();
        int main = words.indexOf("-cp") + 2;
        if (main < 2 || words.size() < main + 5 || !words.get(main).endsWith(".Attacher")
                || !words.get(main + 2).equals(Long.toString(ProcessHandle.current().pid()))
                || !words.get(main + 4).equals("false")) {
            refuse(String.join(" ", words));
        }
        String options = words.size() > main + 5 ? words.get(main + 5) : "";
        return new Ended(startAgent(words.get(main + 3) + options) == VmAgents.STARTED ? 0 : 1);
    }

    private static final class Ended extends Process {
        private final int status;

        Ended(int status) {
            this.status = status;
        }

        @Override
        public OutputStream getOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public InputStream getErrorStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public int waitFor() {
            return status;
        }

        @Override
        public int exitValue() {
            return status;
        }

        @Override
        public void destroy() {}
    }

    /** Ends the run as unsupported. */
    private static native void refuse(String request);
}
