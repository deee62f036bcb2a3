package dev.mercer.theory.examples;

import dev.mercer.internal.drawing.LineChart;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.covering.SupLowerBound;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Draws each route's bound on a Gaussian kernel's covering number against the lower bound, as the radius shrinks. */
public final class EntropyRoutes {
    private EntropyRoutes() {}

    /** Writes the picture to the file named first, or to entropy-routes.svg. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args.length > 0 ? args[0] : "entropy-routes.svg"), chart().svg());
    }

    static LineChart chart() {
        KernelClass functions = KernelClass.ofGaussian(2, 0.5, 1, 1);
        double[] inverseRadii = IntStream.rangeClosed(1, 12)
                .mapToDouble(i -> Math.pow(10, i / 2.0))
                .toArray();
        LineChart chart = new LineChart(
                "Covering the unit ball of a Gaussian kernel on the unit square, s = 0.5",
                "1 / epsilon",
                "ln N(epsilon)",
                inverseRadii);
        for (Route<SupCover> route : functions.supRoutes()) {
            chart.dashed(route.method().key(), inverse -> route.cover().ln(1 / inverse));
        }
        GrowthCover anyKernel = new DimensionFree(functions.supNorm()).gaussianMeasure();
        SupLowerBound lower = functions.lowerBound().orElseThrow();
        return chart.dashed("any kernel, 10,000 points", inverse -> anyKernel.ln(1 / inverse, 1e4))
                .solid("lower bound", inverse -> lower.ln(1 / inverse));
    }
}
