package dev.mercer.spark;

import dev.mercer.internal.response.Response;
import dev.mercer.internal.search.TargetScaling;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.spark.CachedBlocks.Block;
import java.util.Arrays;

/** How any block is put to a solver, as its part of one member's problem on all the rows. */
record Posing(TargetScaling scaling, Response target, double meanWeight) {
    RidgeProblem problem(Block block) {
        double[] weights = Arrays.stream(block.weights())
                .map(weight -> weight / meanWeight)
                .toArray();
        return scaling.problem(block.points(), target.matrix(block.values()), weights);
    }
}
