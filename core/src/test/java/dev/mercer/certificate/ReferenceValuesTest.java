package dev.mercer.certificate;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mercer.internal.bounds.FoldBounds;
import dev.mercer.internal.bounds.PacBayes;
import dev.mercer.internal.bounds.Planning;
import dev.mercer.internal.bounds.Rademacher;
import dev.mercer.numeric.InputException;
import dev.mercer.testing.Reference;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The values in certificates.json come from 40-digit or exact arithmetic. */
class ReferenceValuesTest {
    private static final Reference FILE = Reference.load("certificates.json");

    private static final Map<String, BiConsumer<Reference, Reference>> CHECKS = Map.ofEntries(
            entry("clopperPearson", ReferenceValuesTest::clopperPearson),
            entry("holdout", ReferenceValuesTest::holdout),
            entry("capped", ReferenceValuesTest::capped),
            entry("declaredRange", ReferenceValuesTest::declaredRange),
            entry("conformalRank", ReferenceValuesTest::conformalRank),
            entry("jackknifePlus", ReferenceValuesTest::jackknifePlus),
            entry("crossValidation", ReferenceValuesTest::crossValidation),
            entry("pacBayes", ReferenceValuesTest::pacBayes),
            entry("rademacherTrace", ReferenceValuesTest::rademacherTrace),
            entry("compression", ReferenceValuesTest::compression),
            entry("signTest", ReferenceValuesTest::signTest),
            entry("paired", ReferenceValuesTest::paired),
            entry("monitor", ReferenceValuesTest::monitor),
            entry("planning", ReferenceValuesTest::planning));

    @Test
    void noGroupIsLeftOut() {
        assertThat(CHECKS.keySet()).containsExactlyInAnyOrderElementsOf(FILE.keys());
        assertThat(FILE.keys())
                .allSatisfy(group -> assertThat(FILE.get(group).items()).isNotEmpty());
    }

    @TestFactory
    Stream<DynamicTest> everyCaseMatches() {
        return CHECKS.keySet().stream()
                .sorted()
                .flatMap(group -> FILE.get(group).items().stream()
                        .map(item -> dynamicTest(
                                group + " " + item.get("inputs").value(),
                                () -> CHECKS.get(group).accept(item.get("inputs"), item.get("expected")))));
    }

    private static void clopperPearson(Reference in, Reference expected) {
        expected.check("upper", Binomial.upperBound(in.integer("k"), in.integer("n"), delta(in)));
    }

    private static void holdout(Reference in, Reference expected) {
        Losses losses = Losses.of(repeated(in, "values"));
        expected.check("mean", losses.mean());
        expected.check("betting", MeanBounds.betting(losses, delta(in)));
        expected.check("kl", MeanBounds.binaryKl(losses, delta(in)));
        expected.check("hoeffding", MeanBounds.hoeffding(losses, delta(in)));
        expected.check("theoremA", MeanBounds.theoremA(losses, delta(in)));
        if (expected.get("empiricalBernstein").isNull()) {
            assertThatThrownBy(() -> MeanBounds.empiricalBernstein(losses, delta(in)))
                    .isInstanceOf(InputException.class);
        } else {
            expected.check("empiricalBernstein", MeanBounds.empiricalBernstein(losses, delta(in)));
        }
    }

    private static void capped(Reference in, Reference expected) {
        double[] residuals = repeated(in, "residuals");
        Measure.CappedRmse measure = Measure.CappedRmse.byDefault(in.number("s"), residuals.length);
        Certificate.Guarantee guarantee =
                Holdout.certify(measure, Outcomes.of(new double[residuals.length], residuals), delta(in));
        expected.check("cap", measure.cap());
        expected.check("cappedRmse", guarantee.bound());
        expected.check("beyond", guarantee.beyondCap().orElseThrow().observed() * residuals.length);
        expected.check("share", guarantee.beyondCap().orElseThrow().bound());
    }

    private static void declaredRange(Reference in, Reference expected) {
        Measure.RangedRmse measure = new Measure.RangedRmse(in.number("lo"), in.number("hi"));
        Outcomes outcomes = Outcomes.of(repeated(in, "predictions"), repeated(in, "targets"));
        if (expected.get("rmse").isNull()) {
            assertThatThrownBy(() -> Holdout.certify(measure, outcomes, delta(in)))
                    .hasMessageContaining("outside the declared range");
        } else {
            expected.check("rmse", Holdout.certify(measure, outcomes, delta(in)).bound());
        }
    }

    private static void conformalRank(Reference in, Reference expected) {
        Coverage coverage = Coverage.ofAlpha(in.number("alpha"));
        assertThat(Conformal.marginalRank(in.integer("n"), coverage)).isEqualTo(optional(expected, "marginal"));
        assertThat(Conformal.pacRank(in.integer("n"), coverage, delta(in))).isEqualTo(optional(expected, "pac"));
    }

    private static void signTest(Reference in, Reference expected) {
        expected.check("p", Binomial.signTest(in.integer("a"), in.integer("b")));
    }

    private static void jackknifePlus(Reference in, Reference expected) {
        JackknifePlus.Interval interval = JackknifePlus.at(
                LineRidge.fit(in.numbers("x"), in.numbers("y"), in.number("s"), in.number("ridge")),
                LineRidge.kernelValues(in.numbers("x"), in.number("at"), in.number("s")),
                Coverage.ofAlpha(in.number("alpha")));
        if (expected.get("lower").isNull()) {
            assertThat(interval)
                    .isEqualTo(new JackknifePlus.Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
        } else {
            expected.check("lower", interval.lower());
            expected.check("upper", interval.upper());
        }
    }

    private static void crossValidation(Reference in, Reference expected) {
        // In a range of length 1, an error of √x has loss x.
        List<FoldBounds.Fold> folds = in.get("foldCounts").items().stream()
                .map(counts -> DoubleStream.of(repeated(in.numbers("values"), counts.numbers()))
                        .map(Math::sqrt)
                        .toArray())
                .map(errors -> new FoldBounds.Fold(
                        new Measure.RangedRmse(0, 1), Outcomes.of(errors, new double[errors.length])))
                .toList();
        expected.check(
                "betting", Math.pow(FoldBounds.certifyEnsemble(folds, delta(in)).bound(), 2));
    }

    private static void pacBayes(Reference in, Reference expected) {
        PacBayes process =
                new PacBayes(LineRidge.fit(in.numbers("x"), in.numbers("y"), in.number("s"), in.number("noise")), 1, 0);
        // Each row's chance that a drawn function misses the target by more than t.
        double[] chances = new double[process.posterior().rows()];
        for (int row = 0; row < chances.length; row++) {
            double residual = in.numbers("y")[row] - process.posterior().fitted(row);
            chances[row] = process.chanceBelow(residual - in.number("t"), row)
                    + process.chanceBelow(-residual - in.number("t"), row);
        }
        Losses misses = Losses.of(chances);
        expected.check("KL", process.divergence());
        expected.check("mean", misses.mean());
        expected.check("bound", process.bound(misses, in.integer("candidates"), delta(in)));
    }

    private static void rademacherTrace(Reference in, Reference expected) {
        Losses losses = Losses.of(repeated(new double[] {in.number("mean")}, new double[] {in.number("m")}));
        Rademacher ball = new Rademacher(in.number("C"), in.number("R"), in.number("B"));
        expected.check("bound", ball.bound(losses, in.number("trace"), new Delta(in.number("deltaI"))));
    }

    private static void compression(Reference in, Reference expected) {
        expected.check(
                "bound",
                Compression.anySubset(
                        in.integer("m"), in.integer("d"), in.integer("k"), in.integer("candidates"), delta(in)));
    }

    private static void paired(Reference in, Reference expected) {
        double[] differences = repeated(in, "differences");
        Comparison.Difference difference = Comparison.Difference.of(
                Losses.of(DoubleStream.of(differences).map(d -> Math.max(d, 0)).toArray()),
                Losses.of(DoubleStream.of(differences).map(d -> Math.max(-d, 0)).toArray()),
                delta(in));
        expected.check("lower", difference.lower());
        expected.check("upper", difference.upper());
    }

    private static void monitor(Reference in, Reference expected) {
        double[] pattern = in.numbers("pattern");
        double[] losses = IntStream.range(0, in.integer("steps"))
                .mapToDouble(t -> pattern[t % pattern.length])
                .toArray();
        Monitor monitor =
                Monitor.start(in.number("U"), new Delta(in.number("alpha"))).after(Losses.of(losses));
        assertThat(monitor.alarmAt()).isEqualTo(optional(expected, "alarmAt").orElse(0));
        expected.check("lnFinal", Math.log(monitor.evidence()));
    }

    private static void planning(Reference in, Reference expected) {
        Losses pilot = Losses.of(repeated(in, "values"));
        expected.check("anyData", (double) Planning.forAnyData(pilot.mean(), in.number("u"), delta(in)));
        expected.check("givenMean", (double) Planning.givenMean(pilot.mean(), in.number("u"), delta(in)));
        expected.check("pilot", (double) Planning.fromPilot(pilot, in.number("u"), delta(in)));
    }

    private static OptionalInt optional(Reference values, String key) {
        return values.get(key).isNull() ? OptionalInt.empty() : OptionalInt.of(values.integer(key));
    }

    private static Delta delta(Reference in) {
        return new Delta(in.number("delta"));
    }

    private static double[] repeated(Reference in, String key) {
        return repeated(in.numbers(key), in.numbers("counts"));
    }

    private static double[] repeated(double[] values, double[] counts) {
        return IntStream.range(0, values.length)
                .boxed()
                .flatMapToDouble(i -> DoubleStream.generate(() -> values[i]).limit((long) counts[i]))
                .toArray();
    }
}
