package dev.mercer.internal.series;

import dev.mercer.numeric.InputException;
import java.util.List;

/**
 * A pattern that repeats, as a sum of waves.
 *
 * @param period in steps of the {@link Timeline}
 * @param harmonics for each wave, how many times it turns in a period; ascending
 */
public record Season(double period, List<Integer> harmonics) {
    /** It resolves two hours of a week. */
    public static final int HIGHEST_HARMONIC = 84;

    public Season {
        harmonics = List.copyOf(harmonics);
        boolean valid = period > 0 && !harmonics.isEmpty();
        for (int i = 0; valid && i < harmonics.size(); i++) {
            valid = harmonics.get(i) > (i == 0 ? 0 : harmonics.get(i - 1)) && harmonics.get(i) <= HIGHEST_HARMONIC;
        }
        if (!valid) {
            throw new InputException(
                    "a season needs a positive period, and ascending harmonics up to " + HIGHEST_HARMONIC);
        }
    }

    /** How many amplitudes these seasons have: a cosine's and a sine's for each wave. */
    public static int width(List<Season> seasons) {
        int width = 0;
        for (Season season : seasons) {
            width += 2 * season.harmonics.size();
        }
        return width;
    }

    /** Writes each wave's cosine and sine at a step into {@code waves}, starting at {@code from}. */
    public static void fill(List<Season> seasons, double step, double[] waves, int from) {
        int next = from;
        for (Season season : seasons) {
            double turns = step / season.period;
            double angle = 2 * Math.PI * (turns - Math.floor(turns));
            double firstCosine = StrictMath.cos(angle);
            double firstSine = StrictMath.sin(angle);
            double cosine = firstCosine;
            double sine = firstSine;
            int reached = 1;
            for (int harmonic : season.harmonics) {
                for (; reached < harmonic; reached++) {
                    double turned = cosine * firstCosine - sine * firstSine;
                    sine = sine * firstCosine + cosine * firstSine;
                    cosine = turned;
                }
                waves[next++] = cosine;
                waves[next++] = sine;
            }
        }
    }
}
