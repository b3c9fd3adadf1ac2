// mode: run
// Each function of Math against StrictMath. Both are within the specified error, so they differ by twice that at most.
import java.util.*;
import java.util.function.*;

public class MathWithinItsErrors {
    static final double[] SPECIAL = {0, Double.MIN_VALUE, Double.MIN_NORMAL, 1e-200, 1e-17, 0.5, Math.nextDown(1.0), 1,
        Math.nextUp(1.0), Math.PI / 2, 2, 3, Math.PI, 22, 709.78, 709.79, 710.4, 745.1, 745.2, 1074, 1e15, 0x1p53 - 1, 0x1p53,
        1e22, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN,
        // Very near to multiples of pi/2.
        0x1.6c6cbc45dc8dep5, 0x1.b951f1572eba5p23, 0x1.b951f1572eba5p26, 0x1.6ac5b262ca1ffp849, 0x1.6ac5b262ca1ffp850,
        0x1.5d978d9ad84c8p1011};

    static void compare(String name, double x, double y, double loose, double strict, double ulps) {
        boolean isExact = !Double.isFinite(strict) || strict == 0 && loose == 0;
        if (isExact ? Double.compare(loose, strict) != 0 : !(Math.abs(loose - strict) <= 2 * ulps * Math.ulp(strict))) {
            System.out.println(name + "(" + x + ", " + y + ") = " + loose + ", not " + strict);
        }
    }

    static void unary(String name, List<Double> arguments, DoubleUnaryOperator loose, DoubleUnaryOperator strict, double ulps) {
        for (double x : arguments) compare(name, x, 0, loose.applyAsDouble(x), strict.applyAsDouble(x), ulps);
    }

    public static void main(String[] args) {
        List<Double> special = new ArrayList<>();
        for (double x : SPECIAL) Collections.addAll(special, x, -x);
        List<Double> all = new ArrayList<>(special);
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) Collections.addAll(all, Double.longBitsToDouble(random.nextLong()), random.nextGaussian());
        unary("sin", all, Math::sin, StrictMath::sin, 1);
        unary("cos", all, Math::cos, StrictMath::cos, 1);
        unary("tan", all, Math::tan, StrictMath::tan, 1);
        unary("asin", all, Math::asin, StrictMath::asin, 1);
        unary("acos", all, Math::acos, StrictMath::acos, 1);
        unary("atan", all, Math::atan, StrictMath::atan, 1);
        unary("exp", all, Math::exp, StrictMath::exp, 1);
        unary("expm1", all, Math::expm1, StrictMath::expm1, 1);
        unary("log", all, Math::log, StrictMath::log, 1);
        unary("log10", all, Math::log10, StrictMath::log10, 1);
        unary("log1p", all, Math::log1p, StrictMath::log1p, 1);
        unary("sqrt", all, Math::sqrt, StrictMath::sqrt, 0);
        unary("cbrt", all, Math::cbrt, StrictMath::cbrt, 1);
        unary("sinh", all, Math::sinh, StrictMath::sinh, 2.5);
        unary("cosh", all, Math::cosh, StrictMath::cosh, 2.5);
        unary("tanh", all, Math::tanh, StrictMath::tanh, 2.5);
        for (double x : special) {
            for (double y : special) {
                compare("pow", x, y, Math.pow(x, y), StrictMath.pow(x, y), 1);
                compare("atan2", x, y, Math.atan2(x, y), StrictMath.atan2(x, y), 2);
                compare("hypot", x, y, Math.hypot(x, y), StrictMath.hypot(x, y), 1);
            }
        }
        for (int n = 0; n <= 22; n++) {
            double power = Double.parseDouble("1e" + n);
            System.out.println((Math.log10(power) == n) + " " + (Math.pow(10, n) == power));
        }
    }
}
