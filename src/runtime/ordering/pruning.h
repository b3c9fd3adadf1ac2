// Keeps the ledger small, so that states match and loops come round.
#pragma once

// Drops the relics that no thread will read, and those that only repeat others. Indexes change.
void ledger_prune(void);
