package dev.mercer.bench.validity;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.model.Assessment;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One model's claims set against a large fresh sample. The truth is worked out here from the predictions alone, with
 * none of the code that made the claims.
 *
 * @param errorFailed whether the certified error, or the certified share past the cap, was exceeded
 * @param tightness the bound over the true plain RMSE or error rate
 * @param relativeWidth the intervals' mean width over that of constant ones with the same true coverage
 */
record Trial(
        boolean errorFailed, boolean coverageFailed, boolean classesFailed, double tightness, double relativeWidth) {
    static Trial of(Model model, Table fresh) {
        if (!(model.certificate() instanceof Certificate.Guarantee)) {
            throw new IllegalStateException("the fit gave no guarantee to test: " + model.certificate());
        }
        return of(model.assessment(), model.predict(fresh, Workers.inline()), fresh);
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
        double plain =
                Math.sqrt(Arrays.stream(errors).map(error -> error * error).sum() / rows);
        double capped = Math.sqrt(Arrays.stream(errors)
                        .map(error -> Math.min(error * error, cap * cap))
                        .sum()
                / rows);
        double beyond =
                (double) Arrays.stream(errors).filter(error -> error > cap).count() / rows;
        int covered = (int) IntStream.range(0, rows)
                .filter(row -> predictions.lower(row) <= truth[row] && truth[row] <= predictions.upper(row))
                .count();
        double width = IntStream.range(0, rows)
                        .mapToDouble(row -> predictions.upper(row) - predictions.lower(row))
                        .sum()
                / rows;
        return new Trial(
                capped > guarantee.bound()
                        || beyond > guarantee.beyondCap().orElseThrow().bound(),
                undercovers(claims, (double) covered / rows),
                false,
                guarantee.bound() / plain,
                width / (2 * errors[Math.max(covered - 1, 0)]));
    }

    private static Trial ofClasses(
            Certificate.Guarantee guarantee, Assessment claims, Predictions predictions, double[] truth) {
        String[] labels = Arrays.stream(truth)
                .mapToObj(code -> Long.toString((long) code))
                .toArray(String[]::new);
        double covered = IntStream.range(0, labels.length)
                .filter(row -> predictions.set(row).contains(labels[row]))
                .count();
        double error = errorRate(predictions, labels, IntStream.range(0, labels.length));
        boolean classesFailed = claims.classes().stream()
                .anyMatch(result -> result.bound().orElse(1)
                        < errorRate(
                                predictions,
                                labels,
                                IntStream.range(0, labels.length).filter(row -> labels[row].equals(result.label()))));
        return new Trial(
                error > guarantee.bound(),
                undercovers(claims, covered / labels.length),
                classesFailed,
                guarantee.bound() / error,
                Double.NaN);
    }

    private static double errorRate(Predictions predictions, String[] labels, IntStream rows) {
        return rows.map(row -> predictions.label(row).equals(labels[row]) ? 0 : 1)
                .average()
                .orElse(0);
    }

    private static boolean undercovers(Assessment claims, double covered) {
        return claims.coverage().guaranteed() && covered < claims.coverage().level();
    }
}
