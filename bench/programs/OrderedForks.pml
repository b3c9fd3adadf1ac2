/* OrderedForks.java in Promela, one step for each lock operation and each write. Define SEATS and MEALS. */

#define NOBODY 255

bool locked[SEATS];
byte holder[SEATS] = NOBODY;

inline lock(fork) {
    atomic { !locked[fork] -> locked[fork] = true }
}

active [SEATS] proctype diner() {
    byte low = (_pid + 1 < SEATS -> _pid : 0);
    byte high = (_pid + 1 < SEATS -> _pid + 1 : _pid);
    byte meal = 0;
    do
    :: meal < MEALS ->
        lock(low);
        lock(high);
        assert(holder[low] == NOBODY && holder[high] == NOBODY);
        holder[high] = _pid;
        holder[low] = _pid;
        holder[high] = NOBODY;
        holder[low] = NOBODY;
        locked[high] = false;
        locked[low] = false;
        meal++
    :: else -> break
    od
}
