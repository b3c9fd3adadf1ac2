/* OrderedForks.java in Promela, in four steps a meal: two locks, eating, releasing. Define SEATS and MEALS. */

#define NOBODY 255

bool locked[SEATS];
byte holder[SEATS] = NOBODY;

active [SEATS] proctype diner() {
    byte low = (_pid + 1 < SEATS -> _pid : 0);
    byte high = (_pid + 1 < SEATS -> _pid + 1 : _pid);
    byte meal = 0;
    do
    :: atomic { meal < MEALS && !locked[low] -> locked[low] = true };
        atomic { !locked[high] -> locked[high] = true };
        d_step {
            assert(holder[low] == NOBODY && holder[high] == NOBODY);
            holder[high] = _pid;
            holder[low] = _pid
        };
        d_step {
            holder[high] = NOBODY;
            holder[low] = NOBODY;
            locked[high] = false;
            locked[low] = false;
            meal++
        }
    :: meal == MEALS -> break
    od
}
