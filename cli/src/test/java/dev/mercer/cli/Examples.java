package dev.mercer.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Tables for the commands' tests, and a quick way to fit them. */
final class Examples {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final Path CONCRETE = ROOT.resolve("examples/concrete.csv");

    private Examples() {}

    /** Rows of {@code id,x,noise,y}, where y is 3x with a little noise, and x lies in [0, 10). */
    static Path line(Path file, int rows, long seed) throws IOException {
        Random random = new Random(seed);
        return write(file, "id,x,noise,y", rows, row -> {
            double x = 10 * random.nextDouble();
            return "r" + row + "," + x + "," + random.nextGaussian() + "," + (3 * x + 0.1 * random.nextGaussian());
        });
    }

    /** Rows of {@code x,kind}: one in five is {@code rare}, near x = 10, and the rest are {@code usual}, near 0. */
    static Path classes(Path file, String usual, String rare) throws IOException {
        Random random = new Random(1);
        return write(file, "x,kind", 400, row -> {
            boolean isRare = random.nextInt(5) == 0;
            return (random.nextGaussian() + (isRare ? 10 : 0)) + "," + (isRare ? rare : usual);
        });
    }

    static Path write(Path file, String header, int rows, IntFunction<String> row) throws IOException {
        StringBuilder text = new StringBuilder(header).append('\n');
        for (int i = 0; i < rows; i++) {
            text.append(row.apply(i)).append('\n');
        }
        return Files.writeString(file, text);
    }

    /** Fits with a fixed kernel, so that nothing is searched. */
    static Run fit(Path table, String target, Path model, Object... more) {
        Stream<Object> words = Stream.of(
                "fit",
                table,
                "--target",
                target,
                "--out",
                model,
                "--kernel=gaussian",
                "--length-scale=3",
                "--lambda=1e-7");
        return Run.mercer(Stream.concat(words, Stream.of(more)).toArray());
    }
}
