#include "cli/junit/order.h"

#include "base/seconds.h"
#include "cli/request.h"

#include <math.h>

#define SHORTEST_LIMIT 0.001

void order_pack(Bytes *bytes, const TestOrder *order) {
    const char *texts[] = {order->subject, order->test, order->suite_classes, order->out};
    PACK(bytes, *order);
    for (size_t i = 0; i < COUNT_OF(texts); i++) bytes_append(bytes, texts[i], strlen(texts[i]) + 1);
}

TestOrder order_unpack(Packed packed) {
    TestOrder order;
    if (!UNPACK(&packed, order)) fatal("the order for a test is damaged");
    const char **texts[] = {&order.subject, &order.test, &order.suite_classes, &order.out};
    const char *at = (const char *)packed.at;
    for (size_t i = 0; i < COUNT_OF(texts); i++, at += strlen(at) + 1) *texts[i] = at;
    return order;
}

Launch order_launch(const TestOrder *order) {
    Launch launch = request.tests.targets.items[order->target].launch;
    if (*order->subject) launch.arguments = (Strings){0};
    if (*order->test) launch.test = order->test;
    if (*order->test && *order->subject) launch.main_class = order->subject;
    if (!*order->test) VECTOR_PUSH(launch.arguments, order->subject);
    if (*order->suite_classes) {
        launch.properties = (Strings){0};
        VECTOR_EACH (property, request.launch.properties) VECTOR_PUSH(launch.properties, *property);
        VECTOR_PUSH(launch.properties, format_text("cupper.testng.suite=%s", order->suite_classes));
    }
    return launch;
}

double order_time_left(const TestOrder *order) {
    return order->deadline ? fmax(order->deadline - monotonic_seconds(), SHORTEST_LIMIT) : 0;
}

double order_time_limit(const TestOrder *order) {
    double left = order_time_left(order), own = request.tests.time_limit;
    return left && own ? fmin(left, own) : left + own;
}
