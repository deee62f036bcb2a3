package dev.mercer.cli.bound;

import picocli.CommandLine.Model.OptionSpec;

/**
 * One option of a bound, named by the paper's symbol.
 *
 * @param flag whether it takes no value
 */
record Parameter(String name, String meaning, boolean flag) {
    static final Parameter ROWS = new Parameter("m", "the number of rows");
    static final Parameter EPSILON = new Parameter("epsilon", "the deviation allowed");
    static final Parameter DELTA = new Parameter("delta", "the chance of a larger deviation");
    static final Parameter RADIUS = new Parameter("R", "the radius of the ball of functions");
    static final Parameter RESIDUAL = new Parameter("M", "a bound on every residual |f(x) - y|");
    static final Parameter VARIABLES = new Parameter("n", "the dimension of the inputs");
    static final Parameter ORDER = new Parameter("s", "the order of smoothness of the space");
    static final Parameter LN_BALLS = new Parameter("lnN", "the natural log of the number of balls");

    Parameter(String name, String meaning) {
        this(name, meaning, false);
    }

    OptionSpec spec() {
        OptionSpec.Builder spec = OptionSpec.builder(option()).paramLabel("<" + meaning + ">");
        return (flag ? spec.type(boolean.class).arity("0") : spec.type(String.class)).build();
    }

    String option() {
        return "--" + name;
    }
}
