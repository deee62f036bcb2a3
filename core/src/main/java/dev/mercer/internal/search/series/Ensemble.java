package dev.mercer.internal.search.series;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Season;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The processes that some series call for: with and without logarithms, seasons and a trend. Each is weighted
 * by its likelihood, but far less sharply than Bayes would, since forecasting many steps is not what that measures.
 */
public final class Ensemble {
    /** The power of the likelihood that weights a process. */
    private static final double SHARPNESS = 0.3;

    /** A process with less weight is left out. */
    private static final double LEAST_WEIGHT = 0.03;

    /** A process that starts out this far behind in log likelihood, for each row and besides, is not searched for. */
    private static final double HOPELESS_PER_ROW = 0.05;

    private static final double HOPELESS = 25;

    private final Blend blend;
    private final List<Makeup> makeups;

    private record Trial(Makeup makeup, KernelFit.Found found, double loss) {}

    private Ensemble(Blend blend, List<Makeup> makeups) {
        this.blend = blend;
        this.makeups = makeups;
    }

    /** None of the series is empty. {@code scales} are some of their {@link Histories#scales}. */
    public static Ensemble learn(List<History> series, List<Season> seasons, List<Boolean> scales) {
        List<History> sample = Histories.sample(series, Season.width(seasons));
        List<Makeup> makeups = new ArrayList<>();
        for (List<Season> own : seasons.isEmpty() ? List.of(seasons) : List.of(seasons, List.<Season>of())) {
            scales.forEach(logarithmic -> makeups.add(Makeup.of(series, logarithmic, own)));
        }
        List<Trial> trials = new ArrayList<>();
        for (KernelFit.Family family : KernelFit.Family.values()) {
            trials.addAll(search(makeups, sample, family));
        }
        return weighted(trials, seasons);
    }

    /** Each makeup starts from the best kernel so far. */
    private static List<Trial> search(List<Makeup> makeups, List<History> sample, KernelFit.Family family) {
        double hopeless = HOPELESS
                + HOPELESS_PER_ROW * sample.stream().mapToInt(History::size).sum();
        List<Trial> trials = new ArrayList<>();
        for (Makeup makeup : makeups) {
            List<History> left = sample.stream()
                    .map(each -> makeup.own(each, makeup.unit(each)))
                    .toList();
            double jacobian = makeup.logarithmic() ? Histories.jacobian(sample) : 0;
            KernelFit fit = new KernelFit(left, makeup.seasons(), Regressors.NONE, family);
            Optional<Trial> best = trials.stream().min(Comparator.comparingDouble(Trial::loss));
            KernelFit.Found start =
                    best.map(trial -> fit.at(trial.found.settings())).orElseGet(fit::untuned);
            if (best.isEmpty() || start.loss() + jacobian < best.get().loss + hopeless) {
                KernelFit.Found found = fit.search(start);
                trials.add(new Trial(makeup, found, found.loss() + jacobian));
            }
        }
        return trials;
    }

    private static Ensemble weighted(List<Trial> trials, List<Season> seasons) {
        double best = trials.stream().mapToDouble(Trial::loss).min().orElseThrow();
        double[] odds = trials.stream()
                .mapToDouble(trial -> Math.exp(SHARPNESS * (best - trial.loss)))
                .toArray();
        double all = Arrays.stream(odds).sum();
        int[] kept = Indices.where(odds.length, i -> odds[i] >= LEAST_WEIGHT * all);
        double total = Arrays.stream(Indices.select(odds, kept)).sum();
        List<Blend.Part> processes = new ArrayList<>();
        List<Makeup> makeups = new ArrayList<>();
        for (int i : kept) {
            Makeup makeup = trials.get(i).makeup;
            makeups.add(makeup);
            processes.add(new Blend.Part(
                    odds[i] / total,
                    makeup.logarithmic(),
                    !makeup.seasons().isEmpty(),
                    trials.get(i).found.kernel()));
        }
        boolean seasonal = processes.stream().anyMatch(Blend.Part::seasonal);
        return new Ensemble(new Blend(seasonal ? seasons : List.of(), processes), makeups);
    }

    public Blend blend() {
        return blend;
    }

    /** Starts on a series, of which only the first {@code known} rows may shape anything but the filters' states. */
    public Follower follow(History history, int known) {
        return new Follower(blend, makeups, history, history.slice(0, known));
    }
}
