package dev.mercer.internal.predictor;

import dev.mercer.certificate.Measure.RangedRmse;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import java.util.List;
import java.util.Optional;

/**
 * Fold models joined into the one predictor that a cross-validation certificate is about. Its outputs are the mean of
 * its members', each clipped to the {@code range} first if there is one. If more than half the members name one class,
 * that class trades scores with the leader, so that it wins.
 */
public record Committee(List<Seat> seats, int outputs, boolean classes, Optional<RangedRmse> range)
        implements Predictor {
    /**
     * One fold model. It has encoded columns of its own, since its scaling must not have seen its fold.
     *
     * @param codes for each of its outputs, the committee's; a fold may lack a class
     */
    public record Seat(List<Integer> columns, List<Integer> codes, Predictor predictor) {
        public Seat {
            columns = List.copyOf(columns);
            codes = List.copyOf(codes);
            if (codes.isEmpty() || codes.size() != predictor.outputs()) {
                throw new InputException("a fold model needs an output, and a code for each");
            }
        }

        private Points own(Points all) {
            if (columns.stream().anyMatch(column -> column >= all.columns())) {
                throw new InputException("a fold model reads more than the " + all.columns() + " columns of the rows");
            }
            Matrix cells = new Matrix(all.rows(), columns.size());
            for (int row = 0; row < all.rows(); row++) {
                for (int column = 0; column < columns.size(); column++) {
                    cells.set(row, column, all.get(row, columns.get(column)));
                }
            }
            return new DensePoints(
                    cells, columns.stream().mapToInt(all::categories).toArray());
        }
    }

    public Committee {
        seats = List.copyOf(seats);
        if (seats.isEmpty()
                || seats.stream().flatMap(seat -> seat.codes.stream()).anyMatch(code -> code < 0 || code >= outputs)) {
            throw new InputException("a committee needs a member, and codes below " + outputs);
        }
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        Matrix mean = new Matrix(points.rows(), outputs);
        Matrix votes = new Matrix(points.rows(), outputs);
        for (Seat seat : seats) {
            Matrix scores = seat.predictor.predict(seat.own(points), workers);
            for (int row = 0; row < points.rows(); row++) {
                for (int output = 0; output < scores.columns(); output++) {
                    double score = scores.get(row, output);
                    mean.data()[row * outputs + seat.codes.get(output)] +=
                            (range.isPresent() ? range.get().clip(score) : score) / seats.size();
                }
                votes.data()[row * outputs + seat.codes.get(leader(scores, row))]++;
            }
        }
        for (int row = 0; classes && row < points.rows(); row++) {
            int elected = leader(votes, row);
            int leader = leader(mean, row);
            if (elected != leader && 2 * votes.get(row, elected) > seats.size()) {
                double top = mean.get(row, leader);
                mean.set(row, leader, mean.get(row, elected));
                mean.set(row, elected, Math.nextUp(top));
            }
        }
        return mean;
    }

    /** The class that a row of scores names: the first of the largest. */
    public static int leader(Matrix scores, int row) {
        int best = 0;
        for (int column = 1; column < scores.columns(); column++) {
            best = scores.get(row, column) > scores.get(row, best) ? column : best;
        }
        return best;
    }
}
