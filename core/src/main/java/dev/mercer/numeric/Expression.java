package dev.mercer.numeric;

/**
 * A small formula in one variable, the distance: a kernel's profile. Its vector code, its derivative and its exports are
 * all derived from it. A part that is used twice, as the same object, is computed once.
 */
public sealed interface Expression {
    /** The variable. */
    static Expression distance() {
        return new Distance();
    }

    /** The value at a distance. */
    double at(double distance);

    /** The derivative in the distance. */
    Expression derivative();

    default Expression plus(Expression other) {
        return new Plus(this, other);
    }

    default Expression plus(double constant) {
        return plus(new Constant(constant));
    }

    default Expression times(Expression other) {
        return new Times(this, other);
    }

    default Expression times(double constant) {
        return times(new Constant(constant));
    }

    default Expression exp() {
        return new Exp(this);
    }

    default Expression sqrt() {
        return power(0.5);
    }

    /** A power; multiples of ½ run on vectors, other exponents several times slower. */
    default Expression power(double exponent) {
        return new Power(this, exponent);
    }

    /** The variable. */
    record Distance() implements Expression {
        @Override
        public double at(double distance) {
            return distance;
        }

        @Override
        public Expression derivative() {
            return new Constant(1);
        }
    }

    /** A number. */
    record Constant(double value) implements Expression {
        @Override
        public double at(double distance) {
            return value;
        }

        @Override
        public Expression derivative() {
            return new Constant(0);
        }
    }

    /** left + right. */
    record Plus(Expression left, Expression right) implements Expression {
        @Override
        public double at(double distance) {
            return left.at(distance) + right.at(distance);
        }

        @Override
        public Expression derivative() {
            return left.derivative().plus(right.derivative());
        }
    }

    /** left · right. */
    record Times(Expression left, Expression right) implements Expression {
        @Override
        public double at(double distance) {
            return left.at(distance) * right.at(distance);
        }

        @Override
        public Expression derivative() {
            return left.derivative().times(right).plus(left.times(right.derivative()));
        }
    }

    /** e to the power of the argument. */
    record Exp(Expression argument) implements Expression {
        @Override
        public double at(double distance) {
            return Math.exp(argument.at(distance));
        }

        @Override
        public Expression derivative() {
            return times(argument.derivative());
        }
    }

    /** The base to a fixed power. */
    record Power(Expression base, double exponent) implements Expression {
        @Override
        public double at(double distance) {
            return Math.pow(base.at(distance), exponent);
        }

        @Override
        public Expression derivative() {
            Expression lowered = exponent == 0.5 ? power(-1) : base.power(exponent - 1);
            return lowered.times(base.derivative().times(exponent));
        }
    }
}
