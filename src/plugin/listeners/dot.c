// SimpleDot and StateSpaceDot: the state graph of the last round, for Graphviz.
#include "base/files.h"
#include "base/spared.h"
#include "plugin/listeners/listeners.h"

#include <inttypes.h>

static Bytes graph;

static void add(char *text) {
    bytes_append(&graph, text, strlen(text));
    free(text);
}

static void round_started(void) {
    graph.count = 0;
    add(format_text("digraph states {\n  node [shape=circle];\n"));
}

// The program chooses the names of its choices.
static void add_escaped(const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') bytes_append(&graph, "\\", 1);
        bytes_append(&graph, text, 1);
    }
}

static void advanced(const CupperState *state) {
    if (state->is_error) add(format_text("  S%" PRIu64 " [color=red];\n", state->id));
    if (state->is_end) add(format_text("  S%" PRIu64 " [shape=doublecircle];\n", state->id));
    add(format_text("  S%" PRIu64 " -> S%" PRIu64 " [label=\"T%u ", state->parent, state->id, state->thread));
    add_escaped(state->reason);
    if (state->choice >= 0) add(format_text(" #%d", state->choice));
    add(format_text("\"%s];\n", state->is_new ? "" : ", style=dashed"));
}

static void finished(void) {
    const char *chosen = plugin_host.setting("dot.file");
    const char *target = plugin_host.setting("target");
    char *path = chosen ? format_text("%s", chosen) : format_text("%s.dot", target ? path_name(target) : "states");
    Error error;
    add(format_text("}\n"));
    if (file_write_output(path, graph.items, graph.count, &error))
        printf("dot file generated: %s\n", path);
    else
        (void)fprintf(stderr, "cupper: warning: %s\n", error.text);
    free(path);
}

const CupperPlugin simple_dot = {CUPPER_PLUGIN_VERSION, .round_started = round_started, .advanced = advanced,
                                 .only_watches = true, .finished = finished};
