// What the text reports share.
#include "report/report.h"

#include "report/wording.h"

#include <stdarg.h>

void report_print(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(report->stream, format, arguments);
    va_end(arguments);
}

void print_caveat(Report *report, const Finding *finding, const char *indent) {
    char *caveat = finding_caveat(finding);
    if (!caveat) return;
    report_print(report, "%snote: ", indent);
    print_plain(report->stream, caveat);
    report_print(report, "\n");
    free(caveat);
}

void print_faults(Report *report, const Finding *finding, const char *indent) {
    Strings faults = {0};
    finding_list_faults(finding, &faults);
    VECTOR_EACH (fault, faults) {
        report_print(report, "%sto mend: ", indent);
        print_plain(report->stream, *fault);
        report_print(report, "\n");
    }
    VECTOR_FREE(faults);
}

void print_assumptions(FILE *stream, const Launch *launch, const Result *result) {
    Strings texts = {0};
    result_list_assumptions(result, launch, &texts);
    for (size_t i = 0; i < texts.count; i++)
        (void)fprintf(stream, "%s%s", !i ? ", assuming " : i + 1 < texts.count ? ", " : " and ", texts.items[i]);
    VECTOR_FREE(texts);
}

void print_plain(FILE *stream, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        if (*at == '\n' || *at == '\t')
            (void)fputs(*at == '\n' ? "\\n" : "\\t", stream);
        else if (*at < ' ' || *at == 0x7F || is_high_control)
            (void)fprintf(stream, "\\u%04x", is_high_control ? *++at : *at);
        else
            (void)fputc(*at, stream);
    }
}
