package dev.mercer.internal.series;

import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** Several Gaussian processes of the same series, whose forecasts are averaged. */
public record Blend(List<Season> seasons, List<Part> processes) {
    /** Growth that goes on for ever stops short of overflow. */
    private static final double LARGEST_LOGARITHM = 300;

    /**
     * One of them.
     *
     * @param logarithmic whether it is of the values' logarithms, so that its seasons grow with the level
     */
    public record Part(double weight, boolean logarithmic, boolean seasonal, TimeKernel kernel) {}

    /** Where one process has one series after its latest row. {@code amplitudes} are those of the seasons' waves. */
    @SuppressWarnings("ArrayRecordComponent")
    public record State(double level, double slope, double drift, double curve, double memory, double[] amplitudes) {
        /** The seasons' part of a value. */
        public double seasonal(double[] waves) {
            double sum = 0;
            for (int i = 0; i < amplitudes.length; i++) {
                sum += amplitudes[i] * waves[i];
            }
            return sum;
        }

        double trend(TimeKernel kernel, double steps) {
            return level
                    + slope * kernel.slopeRun(steps)
                    + (drift + curve * steps / 2) * steps
                    + memory * kernel.memoryLeft(steps);
        }
    }

    public Blend {
        seasons = List.copyOf(seasons);
        processes = List.copyOf(processes);
        if (processes.isEmpty()) {
            throw new InputException("a forecast needs a process");
        }
    }

    /** The share of the forecast that comes from some of the processes. */
    public double share(Predicate<Part> chosen) {
        return processes.stream().filter(chosen).mapToDouble(Part::weight).sum();
    }

    /** The forecast for a step, from each process's state at an earlier one. */
    public double forecast(List<State> states, double origin, double step) {
        return value(states, step, i -> states.get(i).trend(processes.get(i).kernel, step - origin));
    }

    /** The value at a step, given all but the seasons' part of it in each process. */
    double value(List<State> states, double step, IntToDoubleFunction trend) {
        double[] waves = new double[Season.width(seasons)];
        Season.fill(seasons, step, waves, 0);
        double sum = 0;
        for (int i = 0; i < processes.size(); i++) {
            double own = trend.applyAsDouble(i) + states.get(i).seasonal(waves);
            Part process = processes.get(i);
            sum += process.weight * (process.logarithmic ? StrictMath.exp(Math.min(own, LARGEST_LOGARITHM)) : own);
        }
        return sum;
    }

    /** A value with the effect of other columns, where either every process is of logarithms or none is. */
    public double withEffect(double value, double effect) {
        return withEffect(processes.get(0).logarithmic, value, effect);
    }

    public static double withEffect(boolean logarithmic, double value, double effect) {
        return logarithmic ? value * StrictMath.exp(Math.min(effect, LARGEST_LOGARITHM)) : value + effect;
    }
}
