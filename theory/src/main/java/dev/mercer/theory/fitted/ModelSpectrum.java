package dev.mercer.theory.fitted;

import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.table.Table;
import dev.mercer.theory.spectrum.FittedDecay;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The spectrum of one of a model's kernels, and the trade between sample error and approximation error along a path of
 * λ. The kernel is taken as it was learned. Classes count as targets of 0 and 1, and rows count equally.
 *
 * @param kernel its name
 * @param kernels how many the model has, trees aside
 * @param logarithmic whether the kernel was fitted to the target on a log scale, which its errors then have too
 * @param lambda the model's own penalty for this kernel, if it has one
 * @param available the rows from which the measured ones were drawn
 * @param independent whether the fit took the rows as independent; if not, leaving one out flatters the error
 */
public record ModelSpectrum(
        String kernel,
        int kernels,
        boolean logarithmic,
        OptionalDouble lambda,
        Targets targets,
        int available,
        boolean independent,
        TradeOff tradeOff) {
    /** The rows that are measured unless more are asked for. Twice as many take eight times as long. */
    public static final int USUAL_ROWS = 2000;

    /** Where the measured rows' targets came from. A model keeps rows and coefficients, but no targets. */
    public enum Targets {
        /** From a table. */
        GIVEN,
        /** From a ridge solve's coefficients a, as b + (K + λmI)a. They are right to the solve's tolerance. */
        RECOVERED,
        /** From local cells, which give a target's distance from the trend up to a factor that had to be estimated. */
        ESTIMATED,
        /** Drawn around the model's predictions, with errors like its own. They flatter its kernel. */
        SIMULATED
    }

    /** Whether the model has a kernel and enough rows of it to be measured without a table. */
    public static boolean isPossible(Model model) {
        List<Strand> strands = Strand.of(model);
        return !strands.isEmpty()
                && KeptRows.source(model, strands).part().kept().rows() >= TradeOff.LEAST_ROWS;
    }

    /**
     * Measures the rows that the model keeps, or a random {@code mostRows} of them.
     *
     * @param member which kernel, from 0 for the one with most weight
     */
    public static ModelSpectrum of(Model model, int member, int mostRows, Resources resources) {
        List<Strand> strands = strands(model, member);
        LabelledPoints rows = new KeptRows(model, strands, mostRows, resources).seenBy(strands.get(member));
        return of(model, strands, member, rows, resources);
    }

    /** Measures the labelled rows of a table instead, which may be the training table or a fresh one. */
    public static ModelSpectrum of(Model model, Table table, int member, int mostRows, Resources resources) {
        List<Strand> strands = strands(model, member);
        return of(
                model,
                strands,
                member,
                LabelledPoints.of(model, strands.get(member), table, mostRows, resources),
                resources);
    }

    public int rows() {
        return tradeOff.eigenvalues().size();
    }

    /** The law that the eigenvalues follow, unless they are too few to tell. */
    public Optional<FittedDecay> decay() {
        return FittedDecay.of(
                tradeOff.eigenvalues().stream().mapToDouble(Double::doubleValue).toArray());
    }

    private static List<Strand> strands(Model model, int member) {
        List<Strand> strands = Strand.of(model);
        if (strands.isEmpty()) {
            throw InputException.of(
                    model.forecast().isPresent()
                            ? "a forecast has no spectrum, since its kernels are filters in time; fit a model with %s"
                            : "this model has no kernel, so it has no spectrum; fit one with %s",
                    Setting.KERNEL.is("gaussian"));
        } else if (member < 0 || member >= strands.size()) {
            throw new InputException("this model has " + Words.count(strands.size(), "kernel") + " to choose from");
        }
        return strands;
    }

    private static ModelSpectrum of(
            Model model, List<Strand> strands, int member, LabelledPoints rows, Resources resources) {
        Strand strand = strands.get(member);
        boolean intercept = Arrays.stream(strand.part().intercepts()).anyMatch(value -> value != 0);
        TradeOff tradeOff = TradeOff.of(
                strand.part().kernel(),
                rows.points(),
                rows.targets(),
                intercept,
                strand.lambda().orElse(0),
                resources);
        return new ModelSpectrum(
                strand.part().kernel().name(),
                strands.size(),
                strand.link().isPresent(),
                strand.lambda(),
                rows.origin(),
                rows.available(),
                new Caveats(model).independent(),
                tradeOff);
    }
}
