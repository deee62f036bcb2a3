package dev.mercer.internal.gram;

import static dev.mercer.internal.loops.Loops.GROUP;

import dev.mercer.internal.gram.KernelCompiler.Leaf;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.NativeMatrix;
import dev.mercer.internal.loops.Program;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.List;

/**
 * The matrix of a kernel between rows and centres, computed a small tile at a time and never held. It is immutable;
 * each thread reads it through its own {@link Cursor}.
 */
public record GramTiles<A>(Loops<A> loops, Program program, List<Leaf<A>> leaves, int features, int rows, int centres) {
    /** The most centres in a tile: with its four lines it stays in the first-level cache. */
    public static final int WIDTH = 256;

    /** The rows that one task takes, so that a run of centres is reused while it is in the cache. */
    static final int BAND = 64;

    /** The square matrix of {@code points} against themselves, in doubles. */
    public static GramTiles<double[]> of(Kernel kernel, Points points) {
        return of(Loops.doubles(), kernel, points);
    }

    /** The same, on {@link Loops#doubles()} or {@link Loops#floats()}. */
    public static <A> GramTiles<A> of(Loops<A> loops, Kernel kernel, Points points) {
        KernelCompiler<A> compiled = new KernelCompiler<>(loops, kernel, points);
        return new GramTiles<>(
                loops, compiled.program, compiled.leaves, points.columns(), points.rows(), points.rows());
    }

    /** Refuses rows of another width than the centres. */
    public static void requireColumns(int ofRows, int ofCentres) {
        if (ofRows != ofCentres) {
            throw new InputException("the rows have " + ofRows + " columns, but the kernel's have " + ofCentres);
        }
    }

    /** The matrix of other rows against the same centres, which are not prepared again. */
    public GramTiles<A> withRows(Points others) {
        requireColumns(others.columns(), features);
        List<Leaf<A>> moved = new ArrayList<>();
        for (Leaf<A> leaf : leaves) {
            moved.add(leaf.withRows(others));
        }
        return new GramTiles<>(loops, program, moved, features, others.rows(), centres);
    }

    /** The matrix of the same rows against the {@code chosen} ones among them, as centres. */
    public GramTiles<A> toRows(int[] chosen) {
        List<Leaf<A>> moved = new ArrayList<>();
        for (Leaf<A> leaf : leaves) {
            moved.add(leaf.toRows(chosen));
        }
        return new GramTiles<>(loops, program, moved, features, rows, chosen.length);
    }

    /** The matrix of some of these rows against some rows of {@code relative}, which shares these centres. */
    public GramTiles<A> between(int[] ownRows, GramTiles<A> relative, int[] itsRows) {
        List<Leaf<A>> moved = new ArrayList<>();
        for (Leaf<A> leaf : leaves) {
            Source<A> other = relative.leaves.get(moved.size()).source();
            moved.add(new Leaf<>(leaf.path(), leaf.source().between(ownRows, other, itsRows)));
        }
        return new GramTiles<>(loops, program, moved, features, ownRows.length, itsRows.length);
    }

    /** The work for one cell, in columns of a dense distance; plans compare methods by it. */
    public double cost() {
        double cost = 6.0 * program.passes();
        for (Leaf<A> leaf : leaves) {
            cost += leaf.source().cost();
        }
        return cost;
    }

    public Cursor<A> cursor() {
        return new Cursor<>(this);
    }

    /** The diagonal of a square matrix. */
    public double[] diagonal() {
        double[] diagonal = new double[rows];
        Cursor<A> cursor = cursor();
        int strip = loops.strip();
        for (int first = 0; first < rows; first += GROUP) {
            int from = first - first % strip;
            int width = loops.padded(Math.min(first + GROUP, rows)) - from;
            A tile = cursor.tile(first, GROUP, from, width);
            for (int i = first; i < Math.min(first + GROUP, rows); i++) {
                diagonal[i] = loops.get(tile, (i - first) * width + i - from);
            }
        }
        return diagonal;
    }

    /** The whole matrix, on the heap. */
    public Matrix toMatrix(Workers workers) {
        Matrix matrix = new Matrix(rows, centres);
        forEachLine(0, rows, false, workers, (row, line) -> {
            for (int j = 0; j < centres; j++) {
                matrix.set(row, j, loops.get(line, j));
            }
        });
        return matrix;
    }

    /** Writes as many rows as {@code target} has, from row {@code first} on. */
    public void fill(int first, NativeMatrix<A> target, Workers workers) {
        int end = first + target.rows();
        forEachLine(first, end, false, workers, (row, line) -> target.put(row - first, 0, line, 0, centres));
    }

    /** Writes the lower triangle of a square matrix. */
    public void fillLower(NativeMatrix<A> target, Workers workers) {
        forEachLine(0, rows, true, workers, (row, line) -> target.put(row, 0, line, 0, row + 1));
    }

    /** Receives one row of the matrix, in a buffer that is used again. */
    @FunctionalInterface
    public interface LineConsumer<A> {
        void accept(int row, A line);
    }

    /** Hands over rows {@code from} up to {@code to}, from several threads; if {@code lower}, only to the diagonal. */
    public void forEachLine(int from, int to, boolean lower, Workers workers, LineConsumer<A> consumer) {
        int bands = (to - from + BAND - 1) / BAND;
        workers.forEach(bands, this::cursor, (cursor, task) -> {
            int start = from + (bands - 1 - task) * BAND;
            for (int first = start; first < Math.min(start + BAND, to); first += GROUP) {
                List<A> lines = cursor.lines(first, lower ? Math.min(first + GROUP, centres) : centres);
                for (int row = first; row < Math.min(first + GROUP, to); row++) {
                    consumer.accept(row, lines.get(row - first));
                }
            }
        });
    }

    /** One thread's buffers. What a call returns is overwritten by the next. */
    public static final class Cursor<A> implements Program.Inputs<A> {
        private final List<A> scratch;
        private final List<A> wholeLines = new ArrayList<>();
        private final int[] chosen = new int[GROUP];
        private GramTiles<A> tiles;
        private int lines;
        private int from;
        private int width;

        private Cursor(GramTiles<A> tiles) {
            this.tiles = tiles;
            scratch = tiles.program.allocate(tiles.loops, GROUP * WIDTH);
        }

        /** Points this cursor at a matrix that {@link #withRows} or {@link #toRows} made from the same one. */
        public void moveTo(GramTiles<A> relative) {
            tiles = relative;
            wholeLines.clear();
        }

        /**
         * The tile of {@code count} rows from {@code first} on, against {@code width} centres from {@code from} on:
         * line r begins at r·width. Both are multiples of {@link Loops#strip()}; cells past the last row or centre
         * hold finite padding.
         */
        public A tile(int first, int count, int from, int width) {
            for (int r = 0; r < GROUP; r++) {
                chosen[r] = Math.min(first + r, tiles.rows - 1);
            }
            return run(count, from, width);
        }

        /** As {@link #tile(int, int, int, int)}, for the one to four rows listed from {@code rows[first]} on. */
        public A tile(int[] rows, int first, int count, int from, int width) {
            for (int r = 0; r < GROUP; r++) {
                chosen[r] = rows[first + Math.min(r, count - 1)];
            }
            return run(count, from, width);
        }

        private A run(int count, int from, int width) {
            this.lines = count == 1 ? 1 : GROUP;
            this.from = from;
            this.width = width;
            return tiles.program.run(tiles.loops, this, scratch, lines * width);
        }

        @Override
        public void fill(int input, A buffer) {
            tiles.leaves.get(input).source().fill(chosen, lines, from, width, buffer);
        }

        /** Writes cells {@code from} up to {@code to} of each listed row to the same places of its target. */
        public void copyRows(int[] rows, int from, int to, List<A> targets) {
            Loops<A> loops = tiles.loops;
            for (int start = from - from % loops.strip(); start < to; start += WIDTH) {
                int padded = Math.min(WIDTH, loops.padded(to - start));
                int begin = Math.max(start, from);
                int length = Math.min(start + WIDTH, to) - begin;
                for (int first = 0; first < rows.length; first += GROUP) {
                    int count = Math.min(GROUP, rows.length - first);
                    A tile = tile(rows, first, count, start, padded);
                    for (int r = 0; r < count; r++) {
                        System.arraycopy(tile, r * padded + begin - start, targets.get(first + r), begin, length);
                    }
                }
            }
        }

        /** The first {@code length} cells of four rows from {@code first} on, each padded with zeros to whole strips. */
        List<A> lines(int first, int length) {
            while (wholeLines.size() < GROUP) {
                wholeLines.add(tiles.loops.allocate(tiles.loops.padded(tiles.centres)));
            }
            int last = tiles.rows - 1;
            int[] rows = {first, Math.min(first + 1, last), Math.min(first + 2, last), Math.min(first + 3, last)};
            copyRows(rows, 0, length, wholeLines);
            return wholeLines;
        }
    }
}
