package cupper.trials;

/** Which of the JDK's methods may reach outside the JVM, end it, or change it for all that runs later. */
final class Outside {
    enum Rule {
        ALLOWED,

        /** While a class is initialised, and so takes nothing that is made up. */
        AT_START,

        REFUSED,
    }

    /** The first line whose opening fits "a/B.name(I)V" counts. What follows a space is a list of further openings. */
    private static final String[][] RULES = {
            {"ALLOWED", "java/lang/System. arraycopy identityHashCode nanoTime currentTimeMillis lineSeparator get gc"},
            {"AT_START", "java/lang/System. setProperty clearProperty"},
            {"ALLOWED",
                    "java/lang/Runtime. getRuntime availableProcessors freeMemory maxMemory totalMemory version gc"},
            {"ALLOWED", "java/lang/Thread. current get is interrupt holdsLock yield onSpinWait threadId"},
            {"AT_START",
                    "java/lang/ Thread. ThreadGroup. Class.forName Class.newInstance Class.getResource ClassLoader. Module.getResource"},
            {"AT_START", "java/lang/reflect/ Method.invoke Constructor.newInstance Field.set"},
            {"AT_START", "java/lang/invoke/ MethodHandle.invoke MethodHandles$Lookup.define"},
            {"REFUSED", "java/lang/ System. Runtime. Process Thread$ foreign/ instrument/ management/"},
            {"ALLOWED",
                    "java/io/File. <init> getName getPath getParent getAbsolute isAbsolute toString toPath equals hashCode compareTo"},
            {"AT_START",
                    "java/io/ File.exists File.is File.can File.length File.list File.getCanonical FileInputStream. FileReader."},
            {"REFUSED", "java/io/ File. FileOutputStream. FileWriter. FileDescriptor. RandomAccessFile. Console."},
            {"REFUSED", "java/io/ PrintStream.<init>(Ljava/lang/String; PrintStream.<init>(Ljava/io/File;"},
            {"REFUSED", "java/io/ PrintWriter.<init>(Ljava/lang/String; PrintWriter.<init>(Ljava/io/File;"},
            {"REFUSED",
                    "java/util/ Formatter.<init>(Ljava/lang/String; Formatter.<init>(Ljava/io/File; prefs/ spi/ToolProvider"},
            {"REFUSED",
                    "java/util/logging/ FileHandler SocketHandler LogManager.readConfiguration LogManager.updateConfiguration"},
            {"AT_START",
                    "java/util/ Scanner.<init>(Ljava/io/File; Scanner.<init>(Ljava/nio/file/ zip/ZipFile jar/JarFile ServiceLoader"},
            {"AT_START", "java/util/ Timer. Locale.setDefault TimeZone.setDefault"},
            {"AT_START",
                    "java/util/concurrent/ Executors. ThreadPoolExecutor.<init> ScheduledThreadPoolExecutor.<init> ForkJoinPool.<init>"},
            {"AT_START",
                    "java/nio/file/ Files.read Files.lines Files.newInputStream Files.newBufferedReader Files.exists Files.is"},
            {"AT_START", "java/nio/file/ Path.toRealPath Path.register Path.toUri"},
            {"ALLOWED", "java/nio/file/ Path. Paths."},
            {"REFUSED", "java/nio/ file/ channels/"},
            {"AT_START", "java/net/ URI.toURL URL. URLConnection."},
            {"AT_START", "java/security/ KeyStore Security.set Security.add Security.insert Security.remove"},
            {"AT_START", "sun/misc/Unsafe."},
            {"ALLOWED", "java/net/ URI. URLEncoder. URLDecoder. IDN."},
            {"ALLOWED",
                    "java/ lang/ io/ nio/ util/ math/ text/ time/ security/ beans/PropertyChange sql/Date. sql/Time"},
            {"ALLOWED", "java/awt/ geom/ Point. Rectangle. Dimension. Color."},
            {"ALLOWED", "javax/ crypto/ xml/namespace/ xml/datatype/"},
            {"REFUSED", "java/"},
            {"REFUSED", "jdk/"},
            {"REFUSED", "sun/"},
            {"REFUSED",
                    "javax/ imageio/ management/ naming/ net/ print/ rmi/ script/ security/ sound/ sql/ swing/ tools/ xml/parsers/"},
            {"REFUSED", "javax/xml/ transform/ validation/ stream/ xpath/ catalog/ crypto/"},
            {"REFUSED", "com/sun/ net/ management/ tools/ security/ nio/ jdi/"},
            {"REFUSED", "org/xml/sax/ XMLReader helpers/XMLReaderFactory"},
    };

    private Outside() {}

    static Rule ruleFor(String owner, String member) {
        if (owner.endsWith("Exception") || owner.endsWith("Error")) return Rule.ALLOWED;
        String call = owner + "." + member;
        for (String[] rule : RULES) {
            int space = rule[1].indexOf(' ');
            if (space < 0 && call.startsWith(rule[1])) return Rule.valueOf(rule[0]);
            if (space < 0 || !call.regionMatches(0, rule[1], 0, space)) continue;
            for (String opening : rule[1].substring(space + 1).split(" ")) {
                if (call.startsWith(opening, space)) return Rule.valueOf(rule[0]);
            }
        }
        return Rule.ALLOWED;
    }
}
