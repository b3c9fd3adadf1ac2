package cupper.fuzz;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.DictionaryFile;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Finds the inputs and the dictionaries that Jazzer keeps for a @FuzzTest. */
final class Corpora {
    private final Plan plan;
    private final Set<File> visited = new HashSet<>();
    final List<File> files = new ArrayList<>();
    final List<byte[]> packed = new ArrayList<>(); // those from a jar

    Corpora(Plan plan) throws IOException, URISyntaxException {
        this.plan = plan;
        String inputs = plan.type.getSimpleName() + "Inputs";
        String name = plan.type.getName();
        String path = name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/') + inputs;
        URL resource = plan.type.getResource(inputs);
        if (resource != null && resource.getProtocol().equals("file")) addInputs(new File(resource.toURI()));
        if (resource != null && resource.getProtocol().equals("jar")) {
            addInputs(((JarURLConnection) resource.openConnection()).getJarFile(), path + "/");
        }
        // Jazzer saves its findings there, and a build may not have copied them yet.
        addInputs(new File("src/test/resources", path));
        addFolder(new File(new File(".cifuzz-corpus", name), plan.method.getName()), true);
    }

    /** The files at the top are for all the tests of the class. */
    private void addInputs(File folder) throws IOException {
        addFolder(folder, false);
        addFolder(new File(folder, plan.method.getName()), true);
    }

    private void addInputs(JarFile jar, String folder) throws IOException {
        for (JarEntry entry : Collections.list(jar.entries())) {
            if (entry.isDirectory() || !entry.getName().startsWith(folder)) continue;
            String below = entry.getName().substring(folder.length());
            if (!below.contains("/") || below.startsWith(plan.method.getName() + "/")) {
                packed.add(content(jar.getInputStream(entry)));
            }
        }
    }

    private void addFolder(File folder, boolean withThoseBelow) throws IOException {
        File[] entries = folder.listFiles();
        if (entries == null || !visited.add(folder.getCanonicalFile())) return;
        Arrays.sort(entries);
        for (File entry : entries) {
            if (entry.isFile()) files.add(entry);
            else if (withThoseBelow) addFolder(entry, true);
        }
    }

    static byte[] content(InputStream opened) throws IOException {
        try (InputStream input = opened) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int count; (count = input.read(buffer)) >= 0; ) content.write(buffer, 0, count);
            return content.toByteArray();
        }
    }

    static void noteDictionaries(Plan plan) throws IOException, Refusal {
        for (DictionaryEntries entries : plan.method.getAnnotationsByType(DictionaryEntries.class)) {
            for (String word : entries.value()) Notes.write(Notes.WORD, word);
        }
        for (DictionaryFile file : plan.method.getAnnotationsByType(DictionaryFile.class)) {
            InputStream input = plan.method.getDeclaringClass().getResourceAsStream(file.resourcePath());
            if (input == null) {
                throw Refusal.mistake("the @DictionaryFile " + file.resourcePath() + " is not on the class path");
            }
            Notes.write(Notes.DICTIONARY, content(input));
        }
    }
}
