package dev.mercer.internal.gram;

import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.kernel.Transformed;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Program;
import dev.mercer.internal.loops.Program.Value;
import dev.mercer.kernel.Composite.Product;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Composite.Sum;
import dev.mercer.kernel.Composite.Weighted;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns a kernel's tree into one program, whose inputs are the distances at its leaves. */
final class KernelCompiler<A> {
    /** An input of the program, and the transforms that rows pass on their way to it. */
    record Leaf<A>(List<UnaryOperator<Coordinates>> transforms, Source<A> source) {
        Leaf<A> withRows(Points rows) {
            Coordinates moved = Coordinates.of(rows);
            for (UnaryOperator<Coordinates> transform : transforms) {
                moved = transform.apply(moved);
            }
            return new Leaf<>(transforms, source.withRows(moved));
        }

        Leaf<A> toRows(int[] chosen) {
            return new Leaf<>(transforms, source.toRows(chosen));
        }
    }

    private final Loops<A> loops;
    private final Program.Builder builder = new Program.Builder();
    private final List<Leaf<A>> leaves = new ArrayList<>();
    private final Program program;

    KernelCompiler(Loops<A> loops, Kernel kernel, Points centres) {
        this.loops = loops;
        program = builder.build(compile(kernel, Coordinates.of(centres), List.of()));
    }

    Program program() {
        return program;
    }

    List<Leaf<A>> leaves() {
        return leaves;
    }

    private Value compile(Kernel kernel, Coordinates centres, List<UnaryOperator<Coordinates>> transforms) {
        if (kernel instanceof Transformed transformed) {
            return behind(transformed::transform, transformed.kernel(), centres, transforms);
        } else if (kernel instanceof Scaled scaled) {
            return behind(rows -> rows.dividedBy(scaled), scaled.kernel(), centres, transforms);
        } else if (kernel instanceof Weighted weighted) {
            return builder.times(Value.constant(weighted.factor()), compile(weighted.kernel(), centres, transforms));
        } else if (kernel instanceof Sum sum) {
            Value total = Value.constant(0);
            for (Kernel part : sum.parts()) {
                total = builder.plus(total, compile(part, centres, transforms));
            }
            return total;
        } else if (kernel instanceof Product product) {
            Value total = Value.constant(1);
            for (Kernel part : product.parts()) {
                total = builder.times(total, compile(part, centres, transforms));
            }
            return total;
        } else if (kernel instanceof ProfileKernel profiled) {
            Source<A> distances = centres.points() instanceof SparsePoints sparse
                    ? SparseSource.of(loops, profiled.metric(), sparse)
                    : DenseSource.of(loops, profiled.metric(), centres);
            return builder.apply(profiled.profile(), input(transforms, distances));
        }
        return input(transforms, ScalarSource.of(loops, kernel, centres));
    }

    private Value behind(
            UnaryOperator<Coordinates> transform,
            Kernel kernel,
            Coordinates centres,
            List<UnaryOperator<Coordinates>> earlier) {
        List<UnaryOperator<Coordinates>> longer = new ArrayList<>(earlier);
        longer.add(transform);
        return compile(kernel, transform.apply(centres), longer);
    }

    private Value input(List<UnaryOperator<Coordinates>> transforms, Source<A> source) {
        leaves.add(new Leaf<>(transforms, source));
        return builder.input(leaves.size() - 1, source.shift());
    }
}
