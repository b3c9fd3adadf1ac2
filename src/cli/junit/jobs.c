#include "cli/junit/jobs.h"

#include "base/files.h"
#include "base/map.h"
#include "cli/junit/verdicts.h"
#include "cli/request.h"

#include <ctype.h>

enum { LONGEST_FOLDER_NAME = 100 };

Job root_job = {.kind = JOB_REMARK, .is_done = true};

static Map targets_with_entry; // each plus 1

bool jobs_have_entry(size_t target) { return map_get(&targets_with_entry, target + 1); }

Job *job_add(Job *parent, JobKind kind, size_t target, const TestNote *note) {
    Job *job = allocate(sizeof *job);
    *job = (Job){.kind = kind,
                 .target = target,
                 .owner = format_text("%s", note->owner),
                 .id = format_text("%s", note->id),
                 .name = format_text("%s", note->text),
                 .parent = parent,
                 .number = parent->children.count + 1};
    VECTOR_PUSH(parent->children, job);
    return job;
}

void job_finish(Job *job, json_t *entry) {
    INVARIANT(!job->is_done);
    job->is_done = true;
    job->entry = entry;
    test_search_free(&job->search);
}

// As "3.2-Class.method" for the second child of the third job. A long name is cut short.
char *job_folder(const Job *job) {
    char *leaf = format_text("%zu-%.*s", job->number, LONGEST_FOLDER_NAME, job->name);
    for (job = job->parent; job != &root_job && strlen(leaf) < (size_t)2 * LONGEST_FOLDER_NAME; job = job->parent) {
        char *longer = format_text("%zu.%s", job->number, leaf);
        free(leaf);
        leaf = longer;
    }
    for (char *at = leaf; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '-') *at = '.';
    char *folder = path_join(request.check.out, leaf);
    free(leaf);
    return folder;
}

// Whether all of it is recorded. A family has no entry of its own, so its children need not wait for its end.
static bool record(Job *job) {
    if (!job->is_done && job->kind != JOB_FAMILY) return false;
    if (job->entry) verdicts_record(job->entry), *map_slot(&targets_with_entry, job->target + 1) = true;
    job->entry = NULL;
    while (job->recorded < job->children.count && record(job->children.items[job->recorded])) job->recorded++;
    return job->is_done && job->recorded == job->children.count;
}

void jobs_record(void) { record(&root_job); }

static void free_children(Job *parent) {
    VECTOR_EACH (child, parent->children) {
        Job *job = *child;
        free_children(job);
        test_search_free(&job->search);
        json_decref(job->entry);
        free(job->owner);
        free(job->id);
        free(job->name);
        free(job);
    }
    VECTOR_FREE(parent->children);
}

void jobs_free(void) {
    free_children(&root_job);
    map_free(&targets_with_entry);
}
