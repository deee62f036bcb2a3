package dev.mercer.internal.search;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.CompassSearch.Hyperparameter;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;

/** Chooses one length scale and one λ for any kernel, by exact leave-one-out on a sample. */
public final class WidthSearch {
    private static final int SAMPLE_ROWS = 1000;

    /** The noise, as a share of the kernel's diagonal. */
    private static final Hyperparameter NOISE = new Hyperparameter(0.03, 10, 7);

    private final KernelChoice choice;
    private final DoubleFunction<Kernel> family;
    private final OptionalDouble noise;
    private final TrainingSet sample;
    private final Fitter fitter;

    /** A {@code noise} that is present is kept. */
    public WidthSearch(KernelChoice choice, OptionalDouble noise, TrainingSet rows, Fitter fitter) {
        this.choice = choice;
        this.noise = noise;
        this.fitter = fitter;
        family = choice.family(rows.points());
        sample = rows.select(Splitter.sample(rows.rows(), SAMPLE_ROWS, Purpose.TUNING_SAMPLE.random(fitter.seed())));
    }

    /** The root mean square distance of rows from their mean, each categorical column counting as 1. */
    static double spread(Points points) {
        double[] sums = new double[points.columns()];
        double[] squares = new double[points.columns()];
        double[] origin = points.row(0);
        for (int i = 0; i < points.rows(); i++) {
            double[] row = points.row(i);
            for (int j = 0; j < row.length; j++) {
                sums[j] += (row[j] - origin[j]) / points.rows();
                squares[j] += (row[j] - origin[j]) * (row[j] - origin[j]) / points.rows();
            }
        }
        double variance = 0;
        for (int j = 0; j < sums.length; j++) {
            variance += points.categories(j) > 0 ? 1 : squares[j] - sums[j] * sums[j];
        }
        return variance > 0 ? Math.sqrt(variance) : 1;
    }

    public Recipe run() {
        if (choice.lengthScale().isPresent() && noise.isPresent()) {
            return Recipe.of(family.apply(choice.lengthScale().getAsDouble()), noise.getAsDouble());
        }
        List<Hyperparameter> hyperparameters =
                List.of(choice.width(sample.points()), noise.isPresent() ? Hyperparameter.fixed(1) : NOISE);
        Progress progress = fitter.resources().progress();
        return recipe(new CompassSearch(hyperparameters, this::error, progress).run());
    }

    private Recipe recipe(double[] settings) {
        Kernel kernel = family.apply(settings[0]);
        double[] diagonal = GramTiles.of(kernel, sample.points()).diagonal();
        double scale = Math.min(Arrays.stream(diagonal).average().orElse(1), 1e300);
        return Recipe.of(kernel, noise.orElse(scale * settings[1]));
    }

    private double error(double[] settings) {
        Recipe.Member member = recipe(settings).members().get(0);
        OutOfSample found = fitter.silent().leaveOut(member, sample).outOfSample();
        return CrossValidation.squaredError(sample, found);
    }
}
