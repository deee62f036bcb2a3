package dev.mercer.internal.predictor;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import java.util.Arrays;
import java.util.List;

/** A weighted sum of predictors, plus an offset for each output. With no members it is a constant. */
public record Stack(List<Member> members, List<Double> offsets) implements Predictor {
    /** One predictor of a stack. */
    public record Member(double weight, Predictor predictor) {}

    public Stack {
        members = List.copyOf(members);
        offsets = List.copyOf(offsets);
        for (Member member : members) {
            if (member.predictor.outputs() != offsets.size()) {
                throw new InputException("every member of a stack must have " + offsets.size() + " outputs");
            }
        }
    }

    @Override
    public int outputs() {
        return offsets.size();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        Matrix sum = new Matrix(points.rows(), outputs());
        Arrays.setAll(sum.data(), cell -> offsets.get(cell % outputs()));
        for (Member member : members) {
            sum.add(member.weight, member.predictor.predict(points, workers));
        }
        return sum;
    }
}
