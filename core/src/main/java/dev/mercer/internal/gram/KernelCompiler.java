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
import java.util.function.Function;

/** Turns a kernel's tree into one program, whose inputs are the distances at its leaves. */
final class KernelCompiler<A> {
    /** An input of the program, and the transform that takes rows to it. */
    record Leaf<A>(Function<Coordinates, Coordinates> path, Source<A> source) {
        Leaf<A> withRows(Points rows) {
            return new Leaf<>(path, source.withRows(path.apply(Coordinates.of(rows))));
        }

        Leaf<A> toRows(int[] chosen) {
            return new Leaf<>(path, source.toRows(chosen));
        }
    }

    private final Loops<A> loops;
    private final Program.Builder builder = new Program.Builder();
    final List<Leaf<A>> leaves = new ArrayList<>();
    final Program program;

    KernelCompiler(Loops<A> loops, Kernel kernel, Points centres) {
        this.loops = loops;
        program = builder.build(compile(kernel, Coordinates.of(centres), Function.identity()));
    }

    private Value compile(Kernel kernel, Coordinates centres, Function<Coordinates, Coordinates> path) {
        if (kernel instanceof Transformed transformed) {
            return compile(transformed.kernel(), transformed.transform(centres), path.andThen(transformed::transform));
        } else if (kernel instanceof Scaled scaled) {
            return compile(scaled.kernel(), centres.dividedBy(scaled), path.andThen(rows -> rows.dividedBy(scaled)));
        } else if (kernel instanceof Weighted weighted) {
            return builder.times(Value.constant(weighted.factor()), compile(weighted.kernel(), centres, path));
        } else if (kernel instanceof Sum sum) {
            Value total = Value.constant(0);
            for (Kernel part : sum.parts()) {
                total = builder.plus(total, compile(part, centres, path));
            }
            return total;
        } else if (kernel instanceof Product product) {
            Value total = Value.constant(1);
            for (Kernel part : product.parts()) {
                total = builder.times(total, compile(part, centres, path));
            }
            return total;
        } else if (kernel instanceof ProfileKernel profiled) {
            Source<A> distances = centres.points() instanceof SparsePoints sparse
                    ? SparseSource.of(loops, profiled.metric(), sparse)
                    : DenseSource.of(loops, profiled.metric(), centres);
            return builder.apply(profiled.profile(), input(path, distances));
        }
        return input(path, ScalarSource.of(loops, kernel, centres));
    }

    private Value input(Function<Coordinates, Coordinates> path, Source<A> source) {
        leaves.add(new Leaf<>(path, source));
        return builder.input(leaves.size() - 1, source.shift());
    }
}
