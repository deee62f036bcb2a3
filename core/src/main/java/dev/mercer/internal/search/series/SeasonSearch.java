package dev.mercer.internal.search.series;

import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.Timeline;
import dev.mercer.internal.statistics.Minimum;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Finds the seasons of some series: those that their calendar suggests, and any that their rows show. */
public final class SeasonSearch {
    /** A season of up to so many steps keeps every wave. If the calendar suggests it, it is left for the fit to judge. */
    private static final int SHORT_PERIOD = 60;

    private static final int MOST_SEASONS = 4;
    private static final int MOST_WAVES = 40;
    private static final int LONGEST_WHOLE_PERIOD = 400;
    private static final int PEAKS = 40;

    /** The turns that the rows must span, of a season that the calendar suggests and of any other. */
    private static final double LEAST_TURNS = 1.5;

    private static final double LEAST_TURNS_UNASKED = 3;

    private static final double HOURS_IN_DAY = 24;
    private static final double HOURS_IN_WEEK = 168;

    /** What a count of quarters, days, months, hours or weeks may have. */
    private static final List<Double> CUSTOMARY =
            List.of(4.0, 7.0, 12.0, HOURS_IN_DAY, 52.0, HOURS_IN_WEEK, 365.25, 8766.0);

    /** What a wave must gain in log likelihood to pay for its amplitude, and to be kept in a long season. */
    private static final double WAVE_COST = 1.5;

    private static final double WAVE_EVIDENCE = 3;
    private static final double CUSTOMARY_EVIDENCE = 1;

    /** A wave that swells and fades shows at frequencies within this share of its own, which are no new season. */
    private static final double SIDEBAND = 0.01;

    private final List<History> series;
    private final Periodogram periodogram;
    private final List<Season> found = new ArrayList<>();

    /** A period, and the evidence that it needs. */
    private record Suspect(double period, double needed) {}

    private SeasonSearch(List<History> series) {
        this.series = series;
        periodogram = new Periodogram(series);
    }

    /** The seasons, shortest first. */
    public static List<Season> among(List<History> series, Timeline timeline) {
        boolean logarithms = Histories.haveLogarithms(series);
        SeasonSearch search = new SeasonSearch(
                logarithms ? series.stream().map(History::logarithms).toList() : series);
        for (double period : timeline.periods()) {
            if (search.periodogram.span() >= LEAST_TURNS * period
                    && (period <= SHORT_PERIOD || search.evidence(period) > 0)) {
                search.add(period);
            }
        }
        List<Suspect> suspects = search.suspects(timeline);
        for (int round = search.found.size(); round < MOST_SEASONS; round++) {
            search.likeliest(suspects).ifPresent(suspect -> search.addShown(suspect.period));
        }
        search.found.sort(Comparator.comparingDouble(Season::period));
        return List.copyOf(search.found);
    }

    private List<Suspect> suspects(Timeline timeline) {
        List<Suspect> suspects = new ArrayList<>();
        if (timeline.counted() == Timeline.Counted.NUMBERS) {
            CUSTOMARY.forEach(period -> suspects.add(new Suspect(period, CUSTOMARY_EVIDENCE)));
            suspects.add(new Suspect(1 / timeline.step(), 0));
        }
        // The more frequencies there are, the higher the best of them stands by chance.
        double needed = Math.log(periodogram.span()) + WAVE_EVIDENCE;
        IntStream.rangeClosed(2, LONGEST_WHOLE_PERIOD).forEach(period -> suspects.add(new Suspect(period, needed)));
        for (double frequency : periodogram.peaks(PEAKS)) {
            DoubleStream.of(1, 2, 3).forEach(harmonic -> suspects.add(new Suspect(harmonic / frequency, needed + 0.5)));
        }
        suspects.removeIf(suspect -> suspect.period < 2
                || periodogram.span()
                        < suspect.period * (suspect.needed < needed ? LEAST_TURNS + 0.5 : LEAST_TURNS_UNASKED));
        return suspects;
    }

    private Optional<Suspect> likeliest(List<Suspect> suspects) {
        Optional<Suspect> best = Optional.empty();
        // A second season must show more, since a strong one raises its neighbours.
        double most = found.isEmpty() ? 0 : WAVE_EVIDENCE;
        for (Suspect suspect : suspects) {
            double surplus = evidence(suspect.period) - suspect.needed;
            if (surplus > most) {
                best = Optional.of(suspect);
                most = surplus;
            }
        }
        return best;
    }

    /** The log odds of a season in which each wave may be absent, the higher ones the more likely. */
    private double evidence(double period) {
        return harmonics(period, 2.5 / periodogram.span(), SIDEBAND)
                .mapToDouble(harmonic -> {
                    double chance = harmonic == 1 ? 0.9 : Math.min(0.5, 3.0 / harmonic);
                    double odds = Math.exp(periodogram.evidence(harmonic / period) - WAVE_COST);
                    return Math.log(1 - chance + chance * odds);
                })
                .sum();
    }

    /** Those that differ in frequency by more than {@code apart}, and than a share of themselves, from every wave that has been found. */
    private IntStream harmonics(double period, double apart, double share) {
        return IntStream.rangeClosed(1, (int) Math.min(period / 2, Season.HIGHEST_HARMONIC))
                .filter(harmonic -> isNew(harmonic / period, apart, share));
    }

    private boolean isNew(double frequency, double apart, double share) {
        for (Season season : found) {
            int nearest = (int) Math.round(frequency * season.period());
            if (nearest > 0
                    && nearest <= Season.HIGHEST_HARMONIC
                    && Math.abs(frequency - nearest / season.period()) < Math.max(apart, share * frequency)) {
                return false;
            }
        }
        return true;
    }

    /** A week of hours has a day within it, and a period that is not whole is placed more exactly by the likelihood. */
    private void addShown(double period) {
        if (period == HOURS_IN_WEEK && evidence(HOURS_IN_DAY) > WAVE_EVIDENCE) {
            add(HOURS_IN_DAY);
        }
        add(period == Math.rint(period) || CUSTOMARY.contains(period) ? period : refined(period));
    }

    private double refined(double period) {
        double resolution = 1.0 / periodogram.span();
        List<Integer> harmonics =
                IntStream.rangeClosed(1, (int) Math.min(period / 2, 3)).boxed().toList();
        List<History> sample = Histories.sample(series, Season.width(found));
        if (sample.stream().mapToInt(History::size).max().orElseThrow() < periodogram.span() / 4) {
            // The periodogram has seen far more turns than the likelihood would.
            return period;
        }
        DoubleUnaryOperator loss = frequency -> {
            List<Season> all = new ArrayList<>(found);
            all.add(new Season(1 / frequency, harmonics));
            return new KernelFit(sample, all, Regressors.NONE, KernelFit.Family.TRENDING)
                    .untuned()
                    .loss();
        };
        Minimum best = Minimum.of(loss, 1 / period - resolution / 2, 1 / period + resolution / 2, resolution / 100);
        double whole = Math.rint(1 / best.at());
        boolean near = Math.abs(1 / whole - best.at()) < resolution / 2;
        return near && loss.applyAsDouble(1 / whole) < best.value() + WAVE_COST ? whole : 1 / best.at();
    }

    private void add(double period) {
        Comparator<Integer> strongest =
                Comparator.comparingDouble(harmonic -> -periodogram.evidence(harmonic / period));
        // Every season gets a few waves, however many the earlier ones took.
        int room = Math.max(MOST_WAVES - Season.width(found) / 2, 3);
        List<Integer> harmonics = harmonics(period, 0.5 / periodogram.span(), 0)
                .filter(harmonic -> period <= SHORT_PERIOD
                        || harmonic <= 2
                        || periodogram.evidence(harmonic / period) > WAVE_EVIDENCE)
                .boxed()
                .sorted(strongest)
                .limit(room)
                .sorted()
                .toList();
        if (!harmonics.isEmpty()) {
            found.add(new Season(period, harmonics));
        }
    }
}
