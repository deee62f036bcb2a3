package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.KernelClasses.DEGREE;
import static dev.mercer.cli.bound.Parameter.ORDER;
import static dev.mercer.cli.bound.Parameter.RADIUS;
import static dev.mercer.cli.bound.Parameter.VARIABLES;

import dev.mercer.theory.space.FiniteBall;
import dev.mercer.theory.space.FiniteClass;
import dev.mercer.theory.space.GaussianBall;
import dev.mercer.theory.space.HomogeneousPolynomials;
import dev.mercer.theory.space.HypothesisSpace;
import dev.mercer.theory.space.PowerLaw;
import dev.mercer.theory.space.RadialBall;
import dev.mercer.theory.space.SobolevBall;
import dev.mercer.theory.space.TorusBall;

/** {@code --cover}: the hypothesis space, and with it the covering number. */
final class Covers {
    static final Parameter COUNT = new Parameter("count", "the number of functions in the class");
    static final Parameter DIMENSION = new Parameter("N", "the dimension of the space of functions");
    static final Parameter CONSTANT =
            new Parameter("C", "the constant of the covering number, for which the paper gives no value");
    static final Parameter ELL = new Parameter("ell", "the exponent of the power law");
    static final Parameter H = new Parameter("h", "any number above n; C depends on it");

    private static final Parameter OUTPUTS = new Parameter("outputs", "the dimension of y, if it is a vector");
    private static final Parameter WIDTH = new Parameter("c", "the kernel's width");
    private static final Parameter SIDE = new Parameter("side", "the side of a cube that holds the inputs");
    private static final Parameter PHI = new Parameter("phi0", "phi(0)");
    private static final Parameter SLOPE = new Parameter("slope0", "|phi'(0)|");
    private static final Parameter POWER = new Parameter("power", "the multiquadric's exponent");

    static final Choice<HypothesisSpace> CHOICE = new Choice<HypothesisSpace>("cover", "the space H of functions")
            .or("ball", "the sup-norm ball in N dimensions; Ch. I, Proposition 5", DIMENSION, RADIUS, OUTPUTS)
            .from(Covers::ball)
            .or("finite", "a finite class", COUNT)
            .from(in -> new FiniteClass(in.number(COUNT)))
            .or(
                    "homogeneous",
                    "homogeneous polynomials on the sphere in n + 1 variables; Ch. I, Example 1",
                    VARIABLES,
                    DEGREE,
                    RADIUS)
            .from(in -> new HomogeneousPolynomials(in.whole(VARIABLES), in.whole(DEGREE)).ball(in.number(RADIUS)))
            .or("power", "ln N = (RC/eta)^(1/ell); Ch. I, Remark 11", RADIUS, CONSTANT, ELL)
            .from(in -> powerLaw(in).ball(in.number(RADIUS)))
            .or("sobolev", "a Sobolev ball; Ch. I, Proposition 6", VARIABLES, ORDER, RADIUS, CONSTANT)
            .from(in -> new SobolevBall(in.number(VARIABLES), in.number(ORDER), in.number(RADIUS), in.number(CONSTANT)))
            .or("theorem-d", "a ball for a smooth kernel; Ch. III, Theorem D", VARIABLES, H, RADIUS, CONSTANT)
            .from(in -> theoremD(in).ball(in.number(RADIUS)))
            .or("torus", "a periodic Sobolev ball, with no unknown constant; added", VARIABLES, ORDER, RADIUS)
            .from(in -> new TorusBall(in.number(VARIABLES), in.number(ORDER), in.number(RADIUS)))
            .or("gaussian", "a ball for exp(-|x - t|^2 / c^2); added", VARIABLES, WIDTH, KernelClasses.REACH, RADIUS)
            .from(in -> new GaussianBall(
                    in.number(VARIABLES), in.number(WIDTH), in.number(KernelClasses.REACH), in.number(RADIUS)))
            .or("multiquadric", "a ball for (c^2 + |x - t|^2)^-power; added", VARIABLES, SIDE, WIDTH, POWER, RADIUS)
            .from(in -> RadialBall.ofInverseMultiquadric(
                    in.number(VARIABLES), in.number(SIDE), in.number(WIDTH), in.number(POWER), in.number(RADIUS)))
            .or(
                    "radial",
                    "a ball for phi(|x - t|^2), with phi completely monotonic; added",
                    VARIABLES,
                    SIDE,
                    PHI,
                    SLOPE,
                    RADIUS)
            .from(in -> new RadialBall(
                    in.number(VARIABLES), in.number(SIDE), in.number(PHI), in.number(SLOPE), in.number(RADIUS)))
            .or("kernel", "a ball for any --kernel or --spectrum of 'mercer bound entropy', with its options", RADIUS)
            .from(in -> KernelClasses.read(in).asHypothesisSpace());

    private Covers() {}

    static String sentence(double lnBalls, String radius, String covered) {
        return "At most exp(" + Figure.atMost(lnBalls) + ") balls of radius " + radius + " are needed to cover "
                + covered;
    }

    static PowerLaw powerLaw(Arguments in) {
        return new PowerLaw(in.number(CONSTANT), in.number(ELL));
    }

    static PowerLaw theoremD(Arguments in) {
        return PowerLaw.theoremD(in.number(VARIABLES), in.number(H), in.number(CONSTANT));
    }

    private static FiniteBall ball(Arguments in) {
        FiniteBall ball = new FiniteBall(in.number(DIMENSION), in.number(RADIUS));
        return in.has(OUTPUTS) ? ball.withOutputs(in.number(OUTPUTS)) : ball;
    }
}
