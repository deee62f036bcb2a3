package dev.mercer.internal.search.descent;

import java.util.Arrays;

/** The numbers that a search learns. Each starts at 0, under a normal prior, and moves by Adam (Kingma and Ba 2015). */
public final class Parameters {
    private static final double GRADIENT_DECAY = 0.8;
    private static final double SQUARE_DECAY = 0.95;

    /** Gradients well below this, for each row, are not worth following. */
    private static final double EPSILON = 1e-4;

    private int count;
    private double[] values = new double[0];
    private double[] deviations = new double[0];
    private double[] paces = new double[0];
    private double[] gradient = new double[0];
    private double[] momenta = new double[0];
    private double[] squares = new double[0];
    private int steps;

    /**
     * Adds {@code size} parameters, and returns the place of the first.
     *
     * @param deviation the prior's
     * @param pace how far each may move in a step, relative to a logarithmic length scale
     */
    int add(int size, double deviation, double pace) {
        if (count + size > values.length) {
            int capacity = 2 * (count + size);
            values = Arrays.copyOf(values, capacity);
            deviations = Arrays.copyOf(deviations, capacity);
            paces = Arrays.copyOf(paces, capacity);
            gradient = new double[capacity];
            momenta = new double[capacity];
            squares = new double[capacity];
        }
        Arrays.fill(deviations, count, count + size, deviation);
        Arrays.fill(paces, count, count + size, pace);
        count += size;
        return count - size;
    }

    int steps() {
        return steps;
    }

    int count() {
        return count;
    }

    double get(int place) {
        return values[place];
    }

    void set(int place, double value) {
        values[place] = value;
    }

    /** Adds to the derivative of the loss in one parameter. */
    void addSlope(int place, double slope) {
        gradient[place] += slope;
    }

    double slope(int place) {
        return gradient[place];
    }

    /** About how much too low the summed loss is on the rows that chose the parameters (MacKay 1992). */
    public double optimism() {
        double sum = 0;
        for (int p = 0; p < count; p++) {
            sum += values[p] * priorSlope(p);
        }
        return sum;
    }

    private double priorSlope(int place) {
        return values[place] / (deviations[place] * deviations[place]);
    }

    /** Moves against the slopes added since the last step, which are of a loss per row, and the prior's share of them. */
    void step(double rate, double rows) {
        steps++;
        double momentumBias = 1 - Math.pow(GRADIENT_DECAY, steps);
        double squareBias = 1 - Math.pow(SQUARE_DECAY, steps);
        for (int p = 0; p < count; p++) {
            double slope = gradient[p] + priorSlope(p) / rows;
            momenta[p] += (1 - GRADIENT_DECAY) * (slope - momenta[p]);
            squares[p] += (1 - SQUARE_DECAY) * (slope * slope - squares[p]);
            values[p] -= rate * paces[p] * momenta[p] / momentumBias / (Math.sqrt(squares[p] / squareBias) + EPSILON);
            gradient[p] = 0;
        }
    }
}
