package dev.mercer.solver.linear;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;

/** Visits the integer points whose coordinates are all at least {@code least}, by ascending energy. */
final class LatticeWalk {
    private final ToDoubleFunction<int[]> energy;
    private final int least;
    private final PriorityQueue<Step> frontier = new PriorityQueue<>(Comparator.comparingDouble(Step::energy)
            .thenComparing((first, second) -> Arrays.compare(second.point(), first.point())));

    @SuppressWarnings("ArrayRecordComponent")
    record Step(int[] point, double energy) {}

    /** The energy must grow with each coordinate. */
    LatticeWalk(int dimension, int least, ToDoubleFunction<int[]> energy) {
        this.energy = energy;
        this.least = least;
        int[] corner = new int[dimension];
        Arrays.fill(corner, least);
        frontier.add(new Step(corner, energy.applyAsDouble(corner)));
    }

    Step next() {
        Step step = frontier.remove();
        // Raising only the last raised coordinate, or a later one, reaches each point by one path.
        for (int j = step.point().length - 1; j >= 0; j--) {
            int[] successor = step.point().clone();
            successor[j]++;
            frontier.add(new Step(successor, energy.applyAsDouble(successor)));
            if (step.point()[j] > least) {
                break;
            }
        }
        return step;
    }
}
