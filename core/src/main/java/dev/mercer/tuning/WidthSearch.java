package dev.mercer.tuning;

import dev.mercer.kernel.GramTiles;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Loops;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.table.Splitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;

/** Chooses one length scale and one λ for any kernel, by exact leave-one-out on a sample: a grid, then halving steps. */
final class WidthSearch {
    private static final int SAMPLE_ROWS = 1000;
    private static final int FIRST_STEP = 8;
    private static final int MOST_MOVES = 40;

    /** Places count in eighths of a factor of 3 in the length scale, and of 30 in the noise. */
    private record Place(int width, int noise) {}

    private final DoubleFunction<Kernel> family;
    private final OptionalDouble lengthScale;
    private final OptionalDouble noise;
    private final TrainingSet sample;
    private final Fitter fitter;
    private final double spread;
    private final Map<Place, Double> errors = new HashMap<>();

    /** {@code family} gives the kernel at a length scale; what is present of the two settings is kept. */
    WidthSearch(
            DoubleFunction<Kernel> family,
            OptionalDouble lengthScale,
            OptionalDouble noise,
            TrainingSet rows,
            Fitter fitter) {
        this.family = family;
        this.lengthScale = lengthScale;
        this.noise = noise;
        this.fitter = fitter;
        sample = rows.select(Splitter.sample(rows.rows(), SAMPLE_ROWS, fitter.seed()));
        spread = spread(sample.points());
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

    Recipe run() {
        int widthReach = lengthScale.isPresent() ? 0 : 1;
        int noiseReach = noise.isPresent() ? 0 : 1;
        Place best = new Place(0, 0);
        best = bestAround(best, FIRST_STEP, 2 * widthReach, noiseReach);
        for (int step = FIRST_STEP, moves = 0; step > 0 && moves < MOST_MOVES; moves++) {
            Place next = bestAround(best, step, widthReach, noiseReach);
            step = next.equals(best) ? step / 2 : step;
            best = next;
            fitter.resources().progress().update("tuning", 1 - (double) step / FIRST_STEP);
        }
        return recipe(best);
    }

    private Place bestAround(Place centre, int step, int widthReach, int noiseReach) {
        List<Place> places = new ArrayList<>(List.of(centre));
        for (int w = -widthReach; w <= widthReach; w++) {
            for (int n = -noiseReach; n <= noiseReach; n++) {
                Place place = new Place(centre.width + w * step, centre.noise + n * step);
                if (!place.equals(centre) && Math.abs(place.width) <= 48 && place.noise >= -40 && place.noise <= 32) {
                    places.add(place);
                }
            }
        }
        List<Place> fresh =
                places.stream().filter(place -> !errors.containsKey(place)).toList();
        List<Double> found = fitter.resources().workers().map(fresh.size(), i -> error(fresh.get(i)));
        for (int i = 0; i < fresh.size(); i++) {
            errors.put(fresh.get(i), found.get(i));
        }
        Place best = centre;
        for (Place place : places) {
            // A gain within rounding must not decide the path.
            best = errors.getOrDefault(place, 0.0) < errors.getOrDefault(best, 0.0) * (1 - 1e-5) ? place : best;
        }
        return best;
    }

    private Recipe recipe(Place place) {
        Kernel kernel = family.apply(lengthScale.orElse(spread * Math.pow(3, place.width / 8.0)));
        double[] diagonal =
                GramTiles.of(Loops.doubles(), kernel, sample.points()).diagonal();
        double scale = Math.min(Arrays.stream(diagonal).average().orElse(1), 1e300);
        return Recipe.of(kernel, noise.orElse(scale * 0.03 * Math.pow(30, place.noise / 8.0)));
    }

    private double error(Place place) {
        Fitter alone = fitter.withResources(fitter.resources().perWorker().withProgress(Progress.SILENT));
        OutOfSample found =
                alone.leaveOut(recipe(place).members().get(0), sample).outOfSample();
        Matrix residuals = sample.targets().select(found.rows());
        residuals.add(-1, found.outputs());
        return residuals.squaredNorm();
    }
}
