package dev.mercer.cli.print;

import dev.mercer.internal.encoding.Encoding;
import dev.mercer.model.Model;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.linear.Monomials.Factor;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.table.NumberColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The named coefficients of a least squares fit, and how well they are determined. */
record LinearTerms(Model model, PolynomialFit fit) {
    private static final int MOST_SHOWN = 30;
    private static final int DIGITS = 7;

    Text describe(Text text, boolean everything) {
        int size = fit.basis().size();
        String condition = ", with condition number " + Figures.of(fit.conditionNumber());
        text.row("Rank", fit.rank() + " of " + Figures.count(size, "term") + condition);
        String moves = "rounding the data to doubles moves the coefficients by at most ";
        fit.roundingBound().ifPresent(by -> text.row("Perturbation bound", moves + Figures.atMost(by) + " in norm"));
        if (fit.lambda() > 0) {
            text.row("Penalty", "λ = " + Figures.of(fit.lambda()));
        }
        long count = (long) size * fit.outputs();
        if (!everything && count > MOST_SHOWN) {
            return text.row("Coefficients", Figures.count(count) + "; 'mercer show MODEL --coefficients' lists them");
        }
        for (int output = 0; output < fit.outputs(); output++) {
            text.line("").table(table(output, everything));
        }
        return text.line("");
    }

    private List<List<String>> table(int output, boolean exact) {
        List<List<String>> rows = new ArrayList<>();
        String title =
                model.labels().isEmpty() ? "Term" : "Score of " + model.labels().get(output);
        Matrix errors = fit.standardErrors().orElse(null);
        rows.add(List.of(title, "Coefficient", errors == null ? "" : "Standard error"));
        for (int j = 0; j < fit.basis().size(); j++) {
            double coefficient = fit.coefficients().get(j, output);
            String figure = exact ? NumberColumn.format(coefficient) : Figures.of(coefficient, DIGITS);
            rows.add(List.of(name(j), figure, errors == null ? "" : Figures.of(errors.get(j, output))));
        }
        return rows;
    }

    Json add(Json json) {
        IntStream terms = IntStream.range(0, fit.basis().size());
        json.putStrings("terms", terms.mapToObj(this::name).toList());
        json.putByColumn("coefficients", fit.coefficients()).putNull("standardErrors");
        fit.standardErrors().ifPresent(errors -> json.putByColumn("standardErrors", errors));
        return json.put("lambda", fit.lambda())
                .put("rank", fit.rank())
                .put("conditionNumber", fit.conditionNumber())
                .put("perturbationBound", fit.roundingBound().orElse(Double.NaN));
    }

    /** {@code intercept}, {@code age}, {@code age^2 * sex=F}. */
    private String name(int term) {
        List<Factor> factors = fit.basis().factors(term);
        List<String> powers = new ArrayList<>();
        for (Factor factor : factors.stream().distinct().toList()) {
            int power = Collections.frequency(factors, factor);
            powers.add(name(factor) + (power > 1 ? "^" + power : ""));
        }
        return powers.isEmpty() ? "intercept" : String.join(" * ", powers);
    }

    private String name(Factor factor) {
        String column = model.encoder().name(factor.column());
        if (model.encoder().encoding(factor.column()) instanceof Encoding.Categories coding) {
            boolean known = factor.category() < coding.labels().size();
            return column + (known ? "=" + coding.labels().get(factor.category()) : " (missing)");
        }
        return column;
    }
}
