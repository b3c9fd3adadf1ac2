// Rhino compiles this to classes, and reaches Java by reflection.
function primes(limit) {
    var found = [];
    for (var n = 2; n < limit; n++) if (found.every(function (p) { return n % p; })) found.push(n);
    return found;
}
print(primes(1000).slice(-5), JSON.stringify({a: [1, 2.5, "x"], b: null}), (255).toString(16), 0.1 + 0.2);
print("2024-02-29".replace(/(\d+)-(\d+)-(\d+)/, "$3/$2/$1"), new Date(Date.UTC(2020, 1, 29)).toISOString());
var map = new java.util.TreeMap();
"the quick brown fox".split(" ").forEach(function (word) { map.put(word, word.length); });
print(map, new java.lang.StringBuilder("abc").reverse());
var thread = new java.lang.Thread(function () { print("from a thread"); });
thread.start();
thread.join();
try { null.x; } catch (failure) { print(failure.name, failure.message); }
print(<list><item n="1">one</item></list>.item.@n, readFile("script.js").length);
