package dev.mercer.internal.io.onnx;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.svm.SupportVectorClassifier;
import java.util.List;

/** The vote among a {@link SupportVectorClassifier}'s pairs of classes, and the scores that it gives. */
record VoteNodes(Graph graph, SupportVectorClassifier machine) {
    /** Each support vector's coefficient in each pair's decision value. */
    Matrix coefficients() {
        int[] counts = machine.counts();
        int pairs = machine.intercepts().length;
        graph.requireRoom(machine.vectors().rows(), pairs);
        Matrix spread = new Matrix(machine.vectors().rows(), pairs);
        for (int own = 0, vector = 0; own < counts.length; own++) {
            for (int end = vector + counts[own]; vector < end; vector++) {
                for (int rival = 0; rival < counts.length - 1; rival++) {
                    spread.set(vector, pair(own, rival), machine.coefficients().get(vector, rival));
                }
            }
        }
        return spread;
    }

    /** The classes' scores from the pairs' decision values, each as one row. */
    Tensor scores(Tensor decisions) {
        int classes = machine.outputs();
        int[] pairs = new int[classes * (classes - 1)];
        Matrix signs = new Matrix(classes, classes - 1);
        for (int own = 0; own < classes; own++) {
            for (int rival = 0; rival < classes - 1; rival++) {
                pairs[own * (classes - 1) + rival] = pair(own, rival);
                signs.set(own, rival, own <= rival ? 1 : -1);
            }
        }
        Tensor contests = decisions.select(1, pairs).reshaped(classes, classes - 1);
        Tensor sides = graph.matrix(signs);
        Tensor forFirst = contests.apply("Greater", graph.scalar(0)).indicator();
        Tensor winner =
                forFirst.plus(-0.5).times(sides).sum(1).reshaped(1, classes).leader();
        Tensor won = graph.integers(Indices.range(0, classes)).isEqualTo(winner);

        Tensor worst =
                contests.times(sides).apply("ReduceMin", graph.integers(1)).reshaped(1, classes);
        Tensor lead = worst.apply("Abs").apply("Max", graph.scalar(1)).times(SupportVectorClassifier.LEAD);
        Tensor lifted = graph.apply("ReduceMax", List.of(won.choose(worst, worst.plus(lead))));
        return won.choose(lifted, worst);
    }

    /** The index of a class's pair with one of the others, which are counted without it. */
    private int pair(int own, int rival) {
        int first = Math.min(own, rival);
        int second = own <= rival ? rival + 1 : own;
        return first * (2 * machine.outputs() - first - 1) / 2 + second - first - 1;
    }
}
