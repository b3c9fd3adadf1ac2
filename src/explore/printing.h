// Keeps what is only printed from making paths.
#pragma once

void printing_open(void);
