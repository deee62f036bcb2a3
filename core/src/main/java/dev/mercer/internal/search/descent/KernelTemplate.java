package dev.mercer.internal.search.descent;

import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.search.descent.TermShape.Columns;
import dev.mercer.internal.search.descent.TermShape.Freedom;
import dev.mercer.kernel.Gaussian;
import java.util.ArrayList;
import java.util.List;

/**
 * A candidate kernel before anything is learned.
 *
 * @param terms are summed
 * @param leaveOut whether it ends on the leave-one-out error, and not on the likelihood
 * @param linked whether it fits a skewed target on a logarithmic scale
 */
public record KernelTemplate(List<TermShape> terms, boolean leaveOut, boolean linked) {
    private static final TermShape FOREST = new TermShape(new LaplaceL1(), Columns.WARPS, Freedom.SEPARATE);
    private static final TermShape TREND = new TermShape(new Polynomial(1, 1), Columns.VALUES, Freedom.SEPARATE);
    private static final TermShape CURVES = new TermShape(new Matern(1.5), Columns.WARPS, Freedom.SEPARATE);

    /** The candidates, the most useful first: they were chosen to make different mistakes. */
    private static final List<KernelTemplate> ALL = List.of(
            new KernelTemplate(List.of(FOREST, CURVES), false, true),
            new KernelTemplate(List.of(new TermShape(new Matern(1.5), Columns.WARPS, Freedom.MIXED)), true, true),
            new KernelTemplate(
                    List.of(new TermShape(new Gaussian(), Columns.VALUES, Freedom.SEPARATE), TREND), false, false),
            new KernelTemplate(List.of(new TermShape(new LaplaceL1(), Columns.RANKS, Freedom.TIED)), false, false),
            new KernelTemplate(List.of(FOREST), true, true),
            new KernelTemplate(List.of(new TermShape(new LaplaceL1(), Columns.WARPS, Freedom.MIXED)), false, true),
            new KernelTemplate(List.of(new TermShape(new Matern(2.5), Columns.WARPS, Freedom.MIXED)), false, false),
            new KernelTemplate(List.of(CURVES), true, false));

    /** Descent from the usual scales misses fine detail beside a steep trend, so here each starts near its own. */
    private static final KernelTemplate THREE_SCALES =
            new KernelTemplate(List.of(FOREST, CURVES.withReach(0.15), TREND.withReach(0.15)), false, false);

    /** The place of the Laplace kernel on mixtures, which is the least missed. */
    private static final int OBLIQUE = 5;

    /** Whether it sees the columns' own values, and so follows a trend beyond the training rows. */
    public boolean smooth() {
        return terms.get(0).columns() == Columns.VALUES;
    }

    /**
     * The first {@code count}. A skewed target may still be a plain sum of effects, so then one more keeps its scale. With
     * {@code manyRows} that one is always there, and has a term for fine detail.
     */
    public static List<KernelTemplate> chosen(int count, boolean skewed, boolean manyRows) {
        List<KernelTemplate> chosen = new ArrayList<>(ALL.subList(0, count));

        KernelTemplate plain = manyRows ? THREE_SCALES : new KernelTemplate(List.of(FOREST, TREND), false, false);
        if (skewed && count > OBLIQUE) {
            chosen.set(OBLIQUE, plain);

        } else if (manyRows) {
            chosen.add(plain);
        }
        return chosen;
    }
}
