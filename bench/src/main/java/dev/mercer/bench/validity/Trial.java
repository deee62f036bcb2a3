package dev.mercer.bench.validity;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Assessment;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One model's claims set against a large fresh sample. The truth is worked out here from the predictions alone, with
 * none of the code that made the claims.
 *
 * @param errorFailed whether the certified error, or the certified share past the cap, was exceeded
 * @param othersFailed which of the further claims were false
 * @param tightness the bound over the true plain RMSE or error rate
 * @param relativeWidth the intervals' mean width over that of constant ones with the same true coverage
 */
record Trial(
        boolean errorFailed,
        boolean coverageFailed,
        boolean classesFailed,
        Set<Extra> othersFailed,
        double tightness,
        double relativeWidth) {
    /** Claims that only some regressions make. */
    enum Extra {
        LATER_COVERAGE,
        RELATIVE_ERROR
    }

    private static final double LATER_LEVEL = 0.8;

    static Trial of(Model model, Table fresh) {
        if (!(model.certificate() instanceof Certificate.Guarantee)) {
            throw new IllegalStateException("the fit gave no guarantee to test: " + model.certificate());
        }
        Predictions predictions = model.predict(fresh, Workers.inline());
        Trial trial = of(model.assessment(), predictions, fresh);
        double[] truth = fresh.numbers("y").values();
        if (model.guaranteesCoverage(LATER_LEVEL)
                && covered(predictions.withCoverage(LATER_LEVEL), truth) < LATER_LEVEL * truth.length) {
            trial.othersFailed.add(Extra.LATER_COVERAGE);
        }
        double most = model.assessment()
                .relativeError()
                .map(relative -> relative.bound().orElse(Double.NaN))
                .orElse(Double.NaN);
        if (!Double.isNaN(most)
                && mean(truth.length, row -> Math.abs(predictions.value(row) - truth[row]) > most * truth[row] ? 1 : 0)
                        > 0.5) {
            trial.othersFailed.add(Extra.RELATIVE_ERROR);
        }
        return trial;
    }

    private static int covered(Predictions predictions, double[] truth) {
        return Indices.count(
                truth.length, row -> predictions.lower(row) <= truth[row] && truth[row] <= predictions.upper(row));
    }

    /** Tests an assessment that has a guarantee. */
    static Trial of(Assessment claims, Predictions predictions, Table fresh) {
        Certificate.Guarantee guarantee = (Certificate.Guarantee) claims.certificate();
        double[] truth = fresh.numbers("y").values();
        return predictions.task() == Task.REGRESSION
                ? ofNumbers(guarantee, claims, predictions, truth)
                : ofClasses(guarantee, claims, predictions, truth);
    }

    private static Trial ofNumbers(
            Certificate.Guarantee guarantee, Assessment claims, Predictions predictions, double[] truth) {
        int rows = truth.length;
        double cap = ((Measure.CappedRmse) guarantee.measure()).cap();
        double[] errors = IntStream.range(0, rows)
                .mapToDouble(row -> Math.abs(truth[row] - predictions.value(row)))
                .sorted()
                .toArray();
        double plain = Math.sqrt(mean(rows, row -> errors[row] * errors[row]));
        double capped = Math.sqrt(mean(rows, row -> Math.min(errors[row] * errors[row], cap * cap)));
        double beyond = mean(rows, row -> errors[row] > cap ? 1 : 0);
        int covered = covered(predictions, truth);
        double width = mean(rows, row -> predictions.upper(row) - predictions.lower(row));
        boolean errorFailed = capped > guarantee.bound()
                || beyond > guarantee.beyondCap().orElseThrow().bound();
        double relativeWidth = width / (2 * errors[Math.max(covered - 1, 0)]);
        return new Trial(
                errorFailed,
                undercovers(claims, (double) covered / rows),
                false,
                EnumSet.noneOf(Extra.class),
                guarantee.bound() / plain,
                relativeWidth);
    }

    private static Trial ofClasses(
            Certificate.Guarantee guarantee, Assessment claims, Predictions predictions, double[] truth) {
        String[] labels = Arrays.stream(truth)
                .mapToObj(code -> Long.toString((long) code))
                .toArray(String[]::new);
        int rows = labels.length;
        double covered = mean(rows, row -> predictions.set(row).contains(labels[row]) ? 1 : 0);
        IntToDoubleFunction wrong = row -> predictions.label(row).equals(labels[row]) ? 0 : 1;
        double error = mean(rows, wrong);
        boolean classesFailed = claims.classes().stream().anyMatch(result -> {
            IntStream own = IntStream.range(0, rows).filter(row -> labels[row].equals(result.label()));
            return result.bound().orElse(1) < own.mapToDouble(wrong).average().orElse(0);
        });
        double bound = guarantee.bound();
        double leastCovered = claims.coverage().perClass()
                ? Stream.of(labels)
                        .distinct()
                        .mapToDouble(label -> IntStream.range(0, rows)
                                .filter(row -> labels[row].equals(label))
                                .mapToDouble(row -> predictions.set(row).contains(label) ? 1 : 0)
                                .average()
                                .orElseThrow())
                        .min()
                        .orElseThrow()
                : covered;
        return new Trial(
                error > bound,
                undercovers(claims, leastCovered),
                classesFailed,
                EnumSet.noneOf(Extra.class),
                bound / error,
                Double.NaN);
    }

    static double mean(int rows, IntToDoubleFunction value) {
        return IntStream.range(0, rows).mapToDouble(value).sum() / rows;
    }

    private static boolean undercovers(Assessment claims, double covered) {
        return claims.coverage().guaranteed() && covered < claims.coverage().level();
    }
}
