// The methods that are sinks, and where each has its text.
#pragma once

// Call before anything has run.
void sink_calls_watch(void);
