// mode: infer
// inputs: small
// covers: factorial power triangle digitSum bits isPrime fibonacci recursivePower recursiveDigits isEven log2
// pure: factorial power triangle digitSum bits isPrime gcd fibonacci recursivePower recursiveDigits isEven

/** Loops and recursion over numbers. */
public class NumberLoops {
    static long factorial(int n) {
        if (n < 0) throw new IllegalArgumentException("negative");
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    static long power(int base, int exponent) {
        long result = 1;
        while (exponent-- > 0) result *= base;
        return result;
    }

    static int triangle(int n) {
        int total = 0;
        for (int i = 1; i <= n; i++) total += i;
        return total;
    }

    static int digitSum(int n) {
        int total = 0;
        for (; n > 0; n /= 10) total += n % 10;
        return total;
    }

    static int log2(int n) {
        int steps = 0;
        while (n > 1) {
            n >>= 1;
            steps++;
        }
        return steps;
    }

    static int bits(int x) {
        int count = 0;
        for (int i = 0; i < 32; i++) count += (x >> i) & 1;
        return count;
    }

    static boolean isPrime(int n) {
        for (int d = 2; d < n; d++) if (n % d == 0) return false;
        return n >= 2;
    }

    static int gcd(int a, int b) {
        while (b != 0) {
            int rest = a % b;
            a = b;
            b = rest;
        }
        return a;
    }

    static int fibonacci(int n) {
        if (n > 15) throw new IllegalArgumentException("too slow");
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int recursivePower(int base, int exponent) {
        if (exponent <= 0) return 1;
        int half = recursivePower(base, exponent / 2);
        return exponent % 2 == 0 ? half * half : half * half * base;
    }

    static int recursiveDigits(int n) {
        return n == 0 ? 0 : n % 10 + recursiveDigits(n / 10);
    }

    static boolean isEven(int n) {
        return n <= 0 || isOdd(n - 1);
    }

    static boolean isOdd(int n) {
        return n > 0 && isEven(n - 1);
    }

    public static void main(String[] args) {
        for (int n : new int[] {-3, 0, 1, 2, 7, 12, 360, 1009}) {
            for (Runnable test : new Runnable[] {() -> factorial(n), () -> power(3, n), () -> triangle(n),
                    () -> digitSum(n), () -> bits(n), () -> isPrime(n), () -> gcd(84, n), () -> fibonacci(n),
                    () -> recursivePower(2, n), () -> recursiveDigits(n), () -> isEven(n), () -> log2(n)}) {
                try {
                    test.run();
                } catch (IllegalArgumentException expected) {
                    // out of range
                }
            }
        }
    }
}
