#include "debug/session.h"

#include "base/shared_memory.h"

Session *session;

void session_open(void) { session = reserve_shared_pages(sizeof *session); }

void session_suspend_all(void) {
    for (size_t i = 0; i < MAX_THREADS; i++) session->suspensions[i]++;
}

void session_resume_all(void) {
    session->unasked_stop = 0;
    for (size_t i = 0; i < MAX_THREADS; i++) session->suspensions[i] -= session->suspensions[i] > 0;
}
