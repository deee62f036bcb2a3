package dev.mercer.cli.bound;

import dev.mercer.theory.Assume;
import dev.mercer.theory.covering.SampleCover;
import java.util.OptionalDouble;

/** What is asked of a cover: its radius given the log of its count, or that log given its radius. */
record CoverQuestion(boolean radius, double given) {
    static CoverQuestion read(Arguments in) {
        boolean radius = in.has(Parameter.LN_BALLS);
        return new CoverQuestion(
                radius,
                radius
                        ? in.number(Parameter.LN_BALLS)
                        : Assume.positive("epsilon", in.number(EntropyBounds.BALL_RADIUS)));
    }

    String key() {
        return radius ? "epsilon" : "lnN";
    }

    double solve(SampleCover cover) {
        return radius ? cover.radius(given) : cover.ln(given);
    }

    /** The balls' radius, once the unknown has this value. */
    double epsilon(double value) {
        return radius ? value : given;
    }

    /** With no {@code points}, the cover is in the sup norm. */
    Answer answer(double value, OptionalDouble points, String meaning) {
        String norm =
                points.isEmpty() ? "in the sup norm." : "on any " + Figure.plain(points.getAsDouble()) + " points.";
        return new Answer(Covers.sentence(radius ? given : value, Figure.atMost(epsilon(value)), "the class " + norm))
                .atMost(key(), value, meaning);
    }
}
