package java.lang;

import jdk.internal.module.Modules;

/** What the manifest of the jar that is run asks of the JDK's modules. */
final class VmManifest {
    private VmManifest() {}

    /** The list has words of the form module/package. Those that name nothing are passed over. */
    static void grant(String list, boolean opens) {
        for (String word : list.split(" ")) {
            String[] parts = word.split("/");
            Module module = parts.length == 2 ? ModuleLayer.boot().findModule(parts[0]).orElse(null) : null;
            if (module == null || !module.getPackages().contains(parts[1])) {
                continue;
            }
            if (opens) {
                Modules.addOpensToAllUnnamed(module, parts[1]);
            } else {
                Modules.addExportsToAllUnnamed(module, parts[1]);
            }
        }
    }
}
