// mode: run
// StrictMath gives the JDK's bits, on special values and on seeded ones of every magnitude. Math stays within an ulp.
import java.util.*;
import java.util.function.*;

public class StrictMathBits {
    static final double[] SPECIAL = {0, -0.0, 1, -1, 2, 0.5, 10, 1000, Math.PI, 1e22, 710, -746, Double.MIN_VALUE,
        Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static double draw(Random random) {
        return random.nextBoolean() ? Double.longBitsToDouble(random.nextLong())
                                    : Math.scalb(random.nextDouble() - 0.5, random.nextInt(14) - 3);
    }

    static void compare(String name, DoubleBinaryOperator strict, DoubleBinaryOperator loose) {
        Random random = new Random(name.hashCode());
        long digest = 0;
        int far = 0, pairs = SPECIAL.length * SPECIAL.length;
        for (int i = 0; i < pairs + 1500; i++) {
            double x = i < pairs ? SPECIAL[i / SPECIAL.length] : draw(random);
            double y = i < pairs ? SPECIAL[i % SPECIAL.length] : draw(random);
            long bits = Double.doubleToLongBits(strict.applyAsDouble(x, y));
            digest = digest * 31 + bits;
            far += loose != null && Math.abs(Double.doubleToLongBits(loose.applyAsDouble(x, y)) - bits) > 1 ? 1 : 0;
        }
        System.out.println(name + " " + digest + " " + far);
    }

    static void unary(String name, DoubleUnaryOperator strict, DoubleUnaryOperator loose) {
        compare(name, (x, y) -> strict.applyAsDouble(x), loose == null ? null : (x, y) -> loose.applyAsDouble(x));
    }

    public static void main(String[] args) {
        unary("sin", StrictMath::sin, Math::sin);
        unary("cos", StrictMath::cos, Math::cos);
        unary("tan", StrictMath::tan, Math::tan);
        unary("exp", StrictMath::exp, Math::exp);
        unary("log", StrictMath::log, Math::log);
        unary("log10", StrictMath::log10, Math::log10);
        unary("sqrt", StrictMath::sqrt, Math::sqrt);
        unary("asin", StrictMath::asin, null);
        unary("acos", StrictMath::acos, null);
        unary("atan", StrictMath::atan, null);
        unary("sinh", StrictMath::sinh, null);
        unary("cosh", StrictMath::cosh, null);
        unary("tanh", StrictMath::tanh, null);
        unary("expm1", StrictMath::expm1, null);
        unary("log1p", StrictMath::log1p, null);
        unary("cbrt", StrictMath::cbrt, null);
        compare("pow", StrictMath::pow, Math::pow);
        compare("atan2", StrictMath::atan2, null);
        compare("hypot", StrictMath::hypot, null);
        compare("remainder", StrictMath::IEEEremainder, null);
        System.out.println(Math.log10(1e15) + " " + Math.pow(3, 30) + " " + Math.fma(0.1, 10, -1));
    }
}
