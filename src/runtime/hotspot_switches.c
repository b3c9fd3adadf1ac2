#include "runtime/hotspot_switches.h"

#include "base/text.h"
#include "runtime/vm.h"

bool hotspot_switch(const char *name, bool usual) {
    bool is_on = usual;
    VECTOR_EACH (flag, vm.jvm_flags) {
        bool turns_on = text_starts_with(*flag, "-XX:+");
        if ((turns_on || text_starts_with(*flag, "-XX:-")) && strcmp(*flag + strlen("-XX:+"), name) == 0)
            is_on = turns_on;
    }
    return is_on;
}
